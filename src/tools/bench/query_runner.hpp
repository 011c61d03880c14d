#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "bench/lost_time.hpp"
#include "bench/settings.hpp"
#include "formats/queries/patch_script.hpp"
#include "formats/queries/scenario.hpp"

namespace gridpath {

/// This holds the result, the counters and the time of one run of one query.
struct Measurement {
  ReportedResult reported;
  /// This is the result before the path was smoothed, which must meet the algorithm's guarantee.
  ReportedResult unsmoothed;
  Counters counters;
  /// This is a hash of the path on the query's first run, and 0 when the query is repeated.
  std::uint64_t path_hash = 0;
  Nanoseconds time = 0;
  std::optional<Nanoseconds> update;
};

/// A pass runs each query in `rows` once, and reports the results through its callbacks.
struct Pass {
  std::span<const ScenarioRow> rows;
  bool is_first = true;
  // `on_start` and `on_measured` may be called on any thread.
  std::function<void(std::size_t row)> on_start = [](std::size_t) {};
  std::function<void(std::size_t row, const Measurement&, Fault)> on_measured;
  /// This is called about once every `pause_interval`, on the caller's thread, to report progress.
  std::function<void()> on_pause = [] {};
};

/// Progress is reported only this often, as reporting disturbs the caches of the next queries.
inline constexpr Nanoseconds pause_interval = 100'000'000;

/// This runs queries with one algorithm on one map, times them and checks their paths.
class QueryRunner {
 public:
  QueryRunner() = default;
  QueryRunner(const QueryRunner&) = delete;
  QueryRunner& operator=(const QueryRunner&) = delete;
  virtual ~QueryRunner() = default;

  [[nodiscard]] virtual Preparation preparation() const = 0;
  virtual LostTime run(const Pass& pass) = 0;
};

/// This says what a `QueryRunner` runs. The objects must live until its last query has run.
struct RunnerSetup {
  const AlgorithmChoice* choice;
  const Grid* grid;
  /// This lists the changes to the map between queries. It is null if the map never changes.
  const PatchScript* script;
  const BenchSettings* settings;
};

/// Prepares the map, and returns a runner that runs the algorithm in this process.
[[nodiscard]] std::unique_ptr<QueryRunner> make_query_runner(const RunnerSetup& setup,
                                                             const PrepareOptions& options);

/// Returns a runner that keeps the algorithm in a child process, so that a crash or a hang loses
/// only one query. The child runs many queries in a row, so its times match in-process ones.
[[nodiscard]] std::unique_ptr<QueryRunner> make_isolated_runner(
    const RunnerSetup& setup, std::function<void(std::string_view)> on_warning);

}  // namespace gridpath
