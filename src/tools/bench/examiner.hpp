#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "bench/lost_time.hpp"
#include "bench/settings.hpp"
#include "formats/patch_script.hpp"
#include "formats/scenario.hpp"

namespace gridpath {

/// What asking a query once has shown, apart from a fault.
struct Trial {
  Claim claim;
  /// What the promise is about: the claim before any smoothing.
  Claim promised;
  Counters counters;
  /// In the first pass only.
  std::uint64_t path_hash = 0;
  Nanoseconds time = 0;
  std::optional<Nanoseconds> update;
};

/// Each of some rows is asked once.
struct Pass {
  std::span<const ScenarioRow> rows;
  bool is_first = true;
  // These two come on any thread.
  std::function<void(std::size_t row)> on_start = [](std::size_t) {};
  std::function<void(std::size_t row, const Trial&, Fault)> on_trial;
  /// Comes now and then on the calling thread.
  std::function<void()> on_pause = [] {};
};

/// Reporting disturbs the caches of the queries that follow it, so it is kept rare.
inline constexpr Nanoseconds pause_interval = 100'000'000;

/// Puts queries to one algorithm on one map, times them and checks their paths.
class Examiner {
 public:
  Examiner() = default;
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;
  virtual ~Examiner() = default;

  [[nodiscard]] virtual Preparation preparation() const = 0;
  virtual LostTime run(const Pass& pass) = 0;
};

/// All of it must outlive the examiner's last pass.
struct Examination {
  const AlgorithmChoice* choice;
  const Grid* grid;
  /// Null for a map that never changes.
  const PatchScript* script;
  const BenchSettings* settings;
};

/// Prepares the map. The algorithm runs in this process.
[[nodiscard]] std::unique_ptr<Examiner> make_examiner(const Examination& examination,
                                                      const PrepareOptions& options);

}  // namespace gridpath
