#pragma once

#include "gridpath/bench/path_output.hpp"
#include "gridpath/check/checker.hpp"
#include "gridpath/search/solver.hpp"
#include "gridpath/support/clock.hpp"

namespace gridpath {

struct QuerySettings {
  PathOutput output = PathOutput::cells;
  /// The expansions in each call to the solver.
  std::uint64_t slice = Solver::unlimited;
  std::uint64_t max_expanded = Solver::unlimited;
  Aim aim = Aim::goal;
  bool smooth = false;
  Clock clock = steady_now;
};

struct TimedAnswer {
  Claim claim;
  /// Valid until the solver's next query.
  PathView path;
  PathForm form = PathForm::cells;
  Counters counters;
  std::uint64_t slices = 0;
  /// The search, and writing the path in the chosen form.
  Nanoseconds time = 0;
};

/// The one place where queries are timed, so that `solve` and `bench` mean the same by time.
[[nodiscard]] TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings);

}  // namespace gridpath
