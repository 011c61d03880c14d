#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "check/reference_search.hpp"
#include "check/step_rules.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Two sums of the same steps may differ by this fraction, because each addition is rounded.
inline constexpr double cost_rounding = 1e-9;

/// True if `value` is above `limit` by more than rounding can explain.
[[nodiscard]] constexpr bool exceeds(double value, double limit) {
  return value > limit * (1 + cost_rounding);
}

/// A fault says what is wrong with an answer. It is empty if the answer is right.
using Fault = std::optional<std::string>;

/// This is an algorithm's answer without its path. Cost and steps count only if there is a path.
struct ReportedResult {
  Status status = Status::no_path;
  double cost = 0;
  std::size_t steps = 0;

  friend bool operator==(const ReportedResult&, const ReportedResult&) = default;
};

/// True if the result has a path with a finite cost. A malformed path has no cost.
[[nodiscard]] inline bool has_cost(const ReportedResult& reported) {
  return has_path(reported.status) && std::isfinite(reported.cost);
}

/// Checks all that needs no search: the status for blocked ends, and that the path joins the ends
/// by legal steps which add up to the reported cost and steps.
[[nodiscard]] Fault check_path(const StepRules& rules, Query query, const ReportedResult& reported,
                               PathView path, PathForm form);

[[nodiscard]] Fault check_path(const StepRules& rules, Point start, const Itinerary& itinerary,
                               const ReportedResult& reported, PathView path, PathForm form);

/// Returns the cost and steps of a path on the map. The cost is NaN if a step is not legal.
[[nodiscard]] ReportedResult measure_path(const StepRules& rules, PathView path, PathForm form,
                                          bool may_leave_wall = false);

/// Checks each cell's cost to or from the nearest source. Above `max_cost`, it may be `wall`.
[[nodiscard]] Fault check_field(const StepRules& rules, Flow flow, std::span<const Point> sources,
                                std::span<const double> costs, double max_cost = wall);

/// Checks that a result whose path is legal is as close to `expected` as the algorithm guarantees.
[[nodiscard]] Fault check_promise(const ReportedResult& reported, const Promise& promise,
                                  const ReferenceResult& expected);

/// Finds the right answer to a query: by any-angle paths if `promise.in_plane`, else by grid steps.
[[nodiscard]] ReferenceResult reference_for(const Promise& promise, const StepRules& rules,
                                            Point start, const Itinerary& itinerary);

/// Finds the query's least cost by a plain A*, and with `count_steps` its fewest steps too.
[[nodiscard]] ReferenceResult compute_reference(const StepRules& rules, Query query,
                                                bool count_steps);
[[nodiscard]] ReferenceResult compute_reference(const StepRules& rules, Point start,
                                                const Itinerary& itinerary, bool count_steps);

}  // namespace gridpath
