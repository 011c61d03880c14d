#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "check/step_rules.hpp"
#include "grid/course.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// What is wrong with an answer, or nothing.
using Fault = std::optional<std::string>;

/// An algorithm's answer without its path. Cost and steps count only when it is `found`.
struct Claim {
  Status status = Status::no_path;
  double cost = 0;
  std::size_t steps = 0;

  friend bool operator==(const Claim&, const Claim&) = default;
};

/// A malformed path has none.
[[nodiscard]] inline bool has_cost(const Claim& claim) {
  return has_path(claim.status) && std::isfinite(claim.cost);
}

/// What is known about a query.
struct Truth {
  /// The cost of a shortest path; nothing if there is no path.
  std::optional<double> cost;
  /// How far a right answer may lie from `cost`.
  double tolerance = 0;
  /// Known only when a promise needs it.
  std::optional<double> fewest_steps;
};

/// Checks what can be checked without a search: blocked ends, and that the path joins the ends by
/// legal steps which add up to the claim.
[[nodiscard]] Fault check_path(const StepRules& rules, Query query, const Claim& claim,
                               PathView path, PathForm form);

[[nodiscard]] Fault check_path(const StepRules& rules, Point start, const Course& course,
                               const Claim& claim, PathView path, PathForm form);

/// What a path on the map adds up to. It has no cost if a step is not legal.
[[nodiscard]] Claim measure_path(const StepRules& rules, PathView path, PathForm form);

/// Holds every cell of a field to the reference search.
[[nodiscard]] Fault check_field(const StepRules& rules, Flow flow, std::span<const Point> sources,
                                std::span<const double> costs, double max_cost = wall);

/// Checks a claim, whose path has passed `check_path`, against the algorithm's promise.
[[nodiscard]] Fault check_promise(const Claim& claim, const Promise& promise, const Truth& truth);

/// Runs the reference search that a promise is held to.
[[nodiscard]] Truth truth_for(const Promise& promise, const StepRules& rules, Point start,
                              const Course& course);

/// Runs the reference search, and with `count_steps` runs it again for the fewest steps.
[[nodiscard]] Truth compute_truth(const StepRules& rules, Query query, bool count_steps);
[[nodiscard]] Truth compute_truth(const StepRules& rules, Point start, const Course& course,
                                  bool count_steps);

}  // namespace gridpath
