#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "bench/query_runner.hpp"

namespace gridpath {

struct PassTime {
  /// The total is the time of all queries and index updates in the pass.
  Nanoseconds total = 0;
  /// This is the part of `total` in which the machine ran something else.
  Nanoseconds lost = 0;
};

/// This runs one algorithm on a list of queries several times, and keeps their answers and times.
class TimedPasses {
 public:
  /// The callback gets the number of queries, from the first on, that have all been answered.
  using OnProgress = std::function<void(std::size_t rows_done)>;

  TimedPasses(QueryRunner& runner, std::span<const ScenarioRow> rows, std::size_t passes);

  /// Runs the first queries untimed, for about `duration` or until all have run, so that the first
  /// pass does not pay for first touching the solver's memory. The answers are kept and checked
  /// like any others. An `Error` is rethrown after a call of `on_failure`.
  void warm_up(Nanoseconds duration, const OnProgress& on_failure);

  /// Runs and times every query once. Calls `on_progress` now and then, and at the end even if an
  /// `Error` is thrown.
  PassTime run_pass(const OnProgress& on_progress);

  /// Returns the answer to query `row` with its median times. All its repetitions must be over.
  [[nodiscard]] Measurement measurement(std::size_t row) const;
  [[nodiscard]] const Fault& fault(std::size_t row) const { return faults_[row]; }

 private:
  /// Runs the first `count` queries once each, and returns the time lost to other processes.
  LostTime ask(std::size_t count, const OnProgress& on_progress);
  void keep(std::size_t row, const Measurement& measurement, Fault fault);
  [[nodiscard]] Nanoseconds median_of_passes(const std::vector<Nanoseconds>& all,
                                             std::size_t row) const;

  QueryRunner* runner_;
  std::span<const ScenarioRow> rows_;
  std::size_t passes_;
  /// This holds each query's first answer, or its first invalid answer if it had one.
  std::vector<Measurement> measurements_;
  std::vector<Fault> faults_;
  std::vector<Nanoseconds> times_;
  std::vector<Nanoseconds> update_times_;
  std::size_t pass_ = 0;
  /// This many queries at the start of the list were already answered in the untimed warm-up.
  std::size_t warmed_rows_ = 0;
};

}  // namespace gridpath
