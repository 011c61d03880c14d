#pragma once

#include <limits>
#include <string>

#include "bench/path_output.hpp"
#include "check/checker.hpp"
#include "search/solver.hpp"
#include "support/clock.hpp"

namespace gridpath {

inline constexpr Nanoseconds no_timeout = std::numeric_limits<Nanoseconds>::max();

/// The expansions between two looks at the clock, if there is a timeout. They take some
/// milliseconds.
inline constexpr std::uint64_t watched_slice = 1 << 15;

struct QuerySettings {
  PathOutput output = PathOutput::cells;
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
  /// The search, and writing the path in the chosen form.
  Nanoseconds time = 0;
};

/// It times the solver itself, with nothing between that a peer would not have to pay for.
[[nodiscard]] TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings);

/// What can be checked without a search: the path, before and after smoothing, and the time.
[[nodiscard]] Fault check_answer(const StepRules& rules, Query query, const TimedAnswer& answer,
                                 const QuerySettings& settings);
[[nodiscard]] Fault check_answer(const StepRules& rules, Point start, const Course& course,
                                 const TimedAnswer& answer, const QuerySettings& settings);

[[nodiscard]] std::string describe_timeout(Nanoseconds timeout);

}  // namespace gridpath
