#include "gridpath/check/checker.hpp"

#include <cmath>

#include "gridpath/check/reference_search.hpp"
#include "gridpath/check/sight_rule.hpp"
#include "gridpath/support/message.hpp"
#include "gridpath/support/names.hpp"

namespace gridpath {
namespace {

/// Relative room for the rounding of a sum of doubles.
constexpr double rounding = 1e-9;
/// On a map with costs, "shortest" holds to this relative error.
constexpr double terrain_tolerance = 1e-6;

/// Follows a path step by step and adds it up.
struct Walk {
  const StepRules* rules;
  long double cost = 0;
  std::size_t steps = 0;

  Fault follow(Point from, Point to, PathForm form) {
    const Point offset = to - from;
    if (form == PathForm::any_angle) {
      return follow_segment(from, to);
    }
    const int length = longer_side(offset);
    const bool is_line = shorter_side(offset) == 0 || shorter_side(offset) == length;
    if (length == 0 || !is_line || (form == PathForm::cells && length > 1)) {
      return concat("the path jumps from ", to_string(from), " to ", to_string(to));
    }
    for (Point at = from; at != to; at = at + sign(offset)) {
      const Point next = at + sign(offset);
      if (!rules->allows(at, next)) {
        return concat("the step from ", to_string(at), " to ", to_string(next), " is not legal");
      }
      cost += rules->cost(at, next);
      ++steps;
    }
    return std::nullopt;
  }

  Fault follow_segment(Point from, Point to) {
    if (from == to || !rules->fits(to) || !is_clear_segment(*rules, from, to)) {
      return concat("the segment from ", to_string(from), " to ", to_string(to), " is not clear");
    }
    cost += std::hypot(to.x - from.x, to.y - from.y);
    ++steps;
    return std::nullopt;
  }
};

Fault check_ends(const StepRules& rules, Query query, Status status) {
  if (status == Status::partial && rules.fits(query.start)) {
    return std::nullopt;
  }
  if (!rules.fits(query.start) || !rules.fits(query.goal)) {
    const Status due = rules.fits(query.start) ? Status::goal_blocked : Status::start_blocked;
    return status == due ? Fault()
                         : concat("the status is ", name_of(status), ", not ", name_of(due));
  }
  if (status != Status::found && status != Status::no_path && status != Status::gave_up) {
    return concat("the status is ", name_of(status), ", but both ends are free");
  }
  return std::nullopt;
}

Fault check_steps(const StepRules& rules, const Claim& claim, PathView path, PathForm form) {
  Walk walk{&rules};
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    if (Fault fault = walk.follow(path[leg - 1], path[leg], form)) {
      return fault;
    }
  }
  const auto cost = static_cast<double>(walk.cost);
  if (!std::isfinite(claim.cost)) {
    return concat("no finite cost is given, but the steps add up to ", cost);
  }
  if (std::abs(claim.cost - cost) > rounding * cost) {
    return concat("the cost is given as ", claim.cost, ", but the steps add up to ", cost);
  }
  if (claim.steps != walk.steps) {
    return concat(claim.steps, " steps are given, but the path has ", walk.steps);
  }
  return std::nullopt;
}

Fault check_quality(const Claim& claim, const Promise& promise, double shortest,
                    const Truth& truth) {
  if (promise.quality != Quality::any_angle && claim.cost < shortest - truth.tolerance) {
    return concat("the cost ", claim.cost, " is below the shortest, ", shortest);
  }
  if (promise.quality == Quality::shortest && claim.cost > shortest + truth.tolerance) {
    return concat("the cost ", claim.cost, " is above the shortest, ", shortest);
  }
  if ((promise.quality == Quality::bounded || promise.quality == Quality::any_angle) &&
      claim.cost > promise.bound * (shortest + truth.tolerance)) {
    return concat("the cost ", claim.cost, " is more than ", promise.bound, " times the shortest, ",
                  shortest);
  }
  if (promise.quality == Quality::fewest_steps && truth.fewest_steps &&
      static_cast<double>(claim.steps) != *truth.fewest_steps) {
    return concat("the path has ", claim.steps, " steps, the fewest is ", *truth.fewest_steps);
  }
  return std::nullopt;
}

}  // namespace

Fault check_path(const StepRules& rules, Query query, const Claim& claim, PathView path,
                 PathForm form) {
  if (Fault fault = check_ends(rules, query, claim.status); fault || !has_path(claim.status)) {
    return fault;
  }
  if (path.empty()) {
    return "the path is empty";
  }
  if (path.front() != query.start || (claim.status == Status::found && path.back() != query.goal)) {
    return concat("the path runs from ", to_string(path.front()), " to ", to_string(path.back()),
                  ", not between the query's ends");
  }
  return check_steps(rules, claim, path, form);
}

Fault check_promise(const Claim& claim, const Promise& promise, const Truth& truth) {
  if (claim.status == Status::found) {
    return truth.cost ? check_quality(claim, promise, *truth.cost, truth)
                      : "a path is given, but the reference has none";
  }
  if (claim.status == Status::gave_up) {
    return promise.complete ? "it gave up, but promises an answer" : Fault();
  }
  return truth.cost ? concat("no path is given, but one of cost ", *truth.cost, " exists")
                    : Fault();
}

Truth compute_truth(const StepRules& rules, Query query, bool count_steps) {
  Truth truth;
  truth.cost = reference_search(rules, query);
  truth.tolerance =
      truth.cost.value_or(0) * (rules.grid().has_costs() ? terrain_tolerance : rounding);
  if (count_steps && truth.cost) {
    truth.fewest_steps = reference_search(rules, query, Measure::steps);
  }
  return truth;
}

}  // namespace gridpath
