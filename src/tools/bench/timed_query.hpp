#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "bench/records.hpp"
#include "check/checker.hpp"
#include "search/solver.hpp"
#include "support/clock.hpp"

namespace gridpath {

inline constexpr Nanoseconds no_timeout = std::numeric_limits<Nanoseconds>::max();

/// With a timeout, the clock is read after this many expansions, which take some milliseconds.
inline constexpr std::uint64_t watched_slice = 1 << 15;

struct QuerySettings {
  PathOutput output = PathOutput::cells;
  bool smooth = false;
  Nanoseconds timeout = no_timeout;
  Clock clock = steady_now;
};

struct TimedAnswer {
  ReportedResult reported;
  /// The path is valid until the solver's next query.
  PathView path;
  PathForm form = PathForm::cells;
  /// This is the result before the path was smoothed, which must meet the algorithm's guarantee.
  ReportedResult unsmoothed;
  /// These are the path's cells before smoothing. They are empty if it was not smoothed.
  PathView unsmoothed_path;
  Counters counters;
  /// The time covers the search and writing the path in the chosen form.
  Nanoseconds time = 0;
};

/// Runs and times one query. It calls the solver directly, so the time has no overhead that another
/// library's would not have.
[[nodiscard]] TimedAnswer run_timed(Solver& solver, Query query, const QuerySettings& settings);

/// Checks that the answer met the timeout, and that its path is legal before and after smoothing.
[[nodiscard]] Fault check_answer(const StepRules& rules, Query query, const TimedAnswer& answer,
                                 const QuerySettings& settings);
[[nodiscard]] Fault check_answer(const StepRules& rules, Point start, const Itinerary& itinerary,
                                 const TimedAnswer& answer, const QuerySettings& settings);

[[nodiscard]] std::string describe_timeout(Nanoseconds timeout);

/// Returns a hash of the path's turning points, which is the same for every form of the path.
[[nodiscard]] std::uint64_t hash_path(PathView path, PathForm form, Path& scratch);

}  // namespace gridpath
