#pragma once

#include <limits>
#include <string>

#include "gridpath/bench/path_output.hpp"
#include "gridpath/check/checker.hpp"
#include "gridpath/search/solver.hpp"
#include "gridpath/support/clock.hpp"

namespace gridpath {

inline constexpr Nanoseconds no_timeout = std::numeric_limits<Nanoseconds>::max();

struct QuerySettings {
  PathOutput output = PathOutput::cells;
  /// The expansions in each call to the solver.
  std::uint64_t slice = Solver::unlimited;
  std::uint64_t max_expanded = Solver::unlimited;
  Aim aim = Aim::goal;
  bool smooth = false;
  Nanoseconds timeout = no_timeout;
  Clock clock = steady_now;
};

struct TimedAnswer {
  Claim claim;
  /// Valid until the solver's next query.
  PathView path;
  PathForm form = PathForm::cells;
  /// What the promise is about: the claim before any smoothing.
  Claim promised;
  /// The cells of that claim, if they were smoothed.
  PathView rough_path;
  Counters counters;
  std::uint64_t slices = 0;
  /// The search, and writing the path in the chosen form.
  Nanoseconds time = 0;
};

/// The one place where queries are timed, so that `solve` and `bench` mean the same by time.
[[nodiscard]] TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings);

/// What can be checked without a search: the path, before and after smoothing, and the time.
[[nodiscard]] Fault check_answer(const StepRules& rules, Query query, const TimedAnswer& answer,
                                 const QuerySettings& settings);

[[nodiscard]] std::string describe_timeout(Nanoseconds timeout);

}  // namespace gridpath
