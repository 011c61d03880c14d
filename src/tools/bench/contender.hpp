#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "bench/examiner.hpp"

namespace gridpath {

struct PassTime {
  /// The sum over the queries and updates.
  Nanoseconds total = 0;
  /// The part of that in which the machine ran something else.
  Nanoseconds lost = 0;
  Nanoseconds pulse = 0;
};

/// One algorithm's passes over some rows, and what they have shown.
class Contender {
 public:
  /// Takes the number of leading rows that have been answered.
  using OnProgress = std::function<void(std::size_t rows_done)>;

  Contender(Examiner& examiner, std::span<const ScenarioRow> rows, std::size_t passes);

  /// Asks the leading rows off the clock, for about `duration` or until all have been asked, so
  /// that the first pass does not pay for touching the solver's memory for the first time. These
  /// answers are kept and checked like any others. Before it passes on an `Error`, it calls
  /// `on_failure`.
  void warm_up(Nanoseconds duration, const OnProgress& on_failure);

  /// Now and then, and last even if it throws, it calls `on_progress` with the number of leading
  /// rows that are done.
  PassTime run_pass(const OnProgress& on_progress);

  /// After the row's last pass. The times are medians.
  [[nodiscard]] Trial trial(std::size_t row) const;
  [[nodiscard]] const Fault& fault(std::size_t row) const { return faults_[row]; }

 private:
  /// Asks each of the first `count` rows once.
  LostTime ask(std::size_t count, const OnProgress& on_progress);
  void keep(std::size_t row, const Trial& trial, Fault fault);
  [[nodiscard]] Nanoseconds median_of_passes(const std::vector<Nanoseconds>& all,
                                             std::size_t row) const;

  Examiner* examiner_;
  std::span<const ScenarioRow> rows_;
  std::size_t passes_;
  /// The first of each row, or the first with a fault.
  std::vector<Trial> trials_;
  std::vector<Fault> faults_;
  std::vector<Nanoseconds> times_;
  std::vector<Nanoseconds> update_times_;
  std::size_t pass_ = 0;
  /// How many leading rows got their first answer in the warm-up.
  std::size_t warmed_rows_ = 0;
};

}  // namespace gridpath
