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
  Nanoseconds probe = 0;
};

/// This runs one algorithm over some rows several times, and keeps each row's answer and times.
class TimedPasses {
 public:
  /// The callback gets the number of leading rows that have been answered.
  using OnProgress = std::function<void(std::size_t rows_done)>;

  TimedPasses(QueryRunner& runner, std::span<const ScenarioRow> rows, std::size_t passes);

  /// Runs the leading rows untimed, for about `duration` or until all have run, so that the first
  /// pass does not pay for first touching the solver's memory. The answers are kept and checked
  /// like any others. If an `Error` is thrown, `on_failure` is called before the error is passed
  /// on.
  void warm_up(Nanoseconds duration, const OnProgress& on_failure);

  /// Runs and times every row once. Calls `on_progress` now and then, and at the end even if an
  /// `Error` is thrown.
  PassTime run_pass(const OnProgress& on_progress);

  /// Returns the row's answer with its median times. The row's last pass must be over.
  [[nodiscard]] Measurement measurement(std::size_t row) const;
  [[nodiscard]] const Fault& fault(std::size_t row) const { return faults_[row]; }

 private:
  /// Runs each of the first `count` rows once.
  LostTime ask(std::size_t count, const OnProgress& on_progress);
  void keep(std::size_t row, const Measurement& measurement, Fault fault);
  [[nodiscard]] Nanoseconds median_of_passes(const std::vector<Nanoseconds>& all,
                                             std::size_t row) const;

  QueryRunner* runner_;
  std::span<const ScenarioRow> rows_;
  std::size_t passes_;
  /// This holds each row's first measurement, or its first faulty one if it has any.
  std::vector<Measurement> measurements_;
  std::vector<Fault> faults_;
  std::vector<Nanoseconds> times_;
  std::vector<Nanoseconds> update_times_;
  std::size_t pass_ = 0;
  /// This many leading rows got their first answer in the warm-up.
  std::size_t warmed_rows_ = 0;
};

}  // namespace gridpath
