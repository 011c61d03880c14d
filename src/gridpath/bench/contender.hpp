#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridpath/bench/index_keeper.hpp"
#include "gridpath/bench/settings.hpp"
#include "gridpath/formats/patch_script.hpp"
#include "gridpath/formats/scenario.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/search/index.hpp"
#include "gridpath/support/clock.hpp"

namespace gridpath {

/// What the passes have shown about one query.
struct Trial {
  Claim claim;
  Counters counters;
  std::uint64_t path_hash = 0;
  Fault path_fault;
};

/// One algorithm, prepared for one map, running passes over that map's rows.
class Contender {
 public:
  Contender(Index& index, const Grid& grid, const PatchScript* script,
            std::span<const ScenarioRow> rows, const BenchSettings& settings);

  /// Asks each query once and checks its path. Now and then, and last with all rows, it calls
  /// `on_progress` on the calling thread with the number of leading rows that are done.
  /// Returns the sum of the times of its queries and updates.
  Nanoseconds run_pass(const std::function<void(std::size_t rows_done)>& on_progress);

  [[nodiscard]] const Trial& trial(std::size_t row) const { return trials_[row]; }
  /// After the row's last pass.
  [[nodiscard]] Nanoseconds median_time(std::size_t row) const;
  [[nodiscard]] std::optional<Nanoseconds> median_update(std::size_t row) const;

 private:
  /// On a cache line of its own.
  struct alignas(64) Worker {
    std::unique_ptr<Solver> solver;
    Path turns;
    Nanoseconds time = 0;
  };

  void run_query(std::size_t row, Worker& worker);

  [[nodiscard]] Nanoseconds median_of_passes(const std::vector<Nanoseconds>& all,
                                             std::size_t row) const;

  IndexKeeper keeper_;
  StepRules rules_;
  std::span<const ScenarioRow> rows_;
  const BenchSettings* settings_;
  std::vector<Worker> workers_;
  std::vector<Trial> trials_;
  std::vector<Nanoseconds> times_;
  std::vector<Nanoseconds> update_times_;
  std::size_t pass_ = 0;
};

}  // namespace gridpath
