#include "check/checker.hpp"

#include <cmath>
#include <utility>

#include "check/plane_rules.hpp"
#include "check/sight_rule.hpp"
#include "grid/area.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// On a map with costs, a path counts as shortest if its cost is within this relative error.
constexpr double terrain_tolerance = 1e-6;

std::string describe_point(Point point, PathForm form) {
  return form == PathForm::plane ? concat(point.x / 2.0, ",", point.y / 2.0) : to_string(point);
}

/// This follows a path step by step, checks each step, and adds up the cost.
struct PathFollower {
  const StepRules* rules;
  /// These are the waypoints that the path has yet to pass, in order.
  std::span<const Point> via;
  long double cost = 0;
  std::size_t steps = 0;
  Point heading{};
  bool may_leave_wall = false;

  void arrive(Point at) {
    while (!via.empty() && via.front() == at) {
      via = via.subspan(1);
    }
  }

  Fault follow(Point from, Point to, PathForm form) {
    if (form == PathForm::plane) {
      return follow_in_plane(from, to);
    }
    if (form == PathForm::any_angle) {
      return follow_segment(from, to);
    }
    if (rules->heading(from, to) || rules->link(from, to).value_or(wall) < wall) {
      return take_step(from, to);
    }
    const std::optional<Point> way =
        form == PathForm::turns ? line_between(from, to) : std::nullopt;
    if (!way) {
      return concat("the path jumps from ", to_string(from), " to ", to_string(to));
    }
    for (Point at = from; at != to;) {
      const Point next = along(at, *way).value_or(to);
      if (Fault fault = take_step(std::exchange(at, next), next)) {
        return fault;
      }
    }
    return std::nullopt;
  }

  /// Returns the next cell of a straight line, which does not cross edges that meet.
  [[nodiscard]] std::optional<Point> along(Point cell, Point way) const {
    return rules->rules().topology == Topology::square
               ? cell + way
               : NeighbourRules(rules->grid().extent(), {.topology = rules->rules().topology})
                     .toward(cell, way);
  }

  /// Returns the heading of the straight line of steps from one cell to another, if there is one.
  [[nodiscard]] std::optional<Point> line_between(Point from, Point to) const {
    const Point offset = to - from;
    if (rules->rules().topology == Topology::square) {
      const bool is_line = shorter_side(offset) == 0 || shorter_side(offset) == longer_side(offset);
      return is_line && from != to ? std::optional(sign(offset)) : std::nullopt;
    }
    for (const Point way : compass) {
      for (std::optional<Point> at = along(from, way); at; at = along(*at, way)) {
        if (at == to) {
          return way;
        }
      }
    }
    return std::nullopt;
  }

  Fault take_step(Point from, Point to) {
    const bool is_in_wall = may_leave_wall && !rules->fits(from);
    if (!(is_in_wall ? rules->allows_from_wall(from, to) : rules->allows(from, to))) {
      return concat("the step from ", to_string(from), " to ", to_string(to), " is not legal");
    }
    const Point way =
        rules->is_link(from, to) ? Point{} : rules->heading(from, to).value_or(Point{});
    cost += heading == Point{} || way == Point{} || way == heading ? 0 : rules->rules().turn_cost;
    heading = way;
    cost += rules->cost(from, to);
    ++steps;
    arrive(to);
    return std::nullopt;
  }

  Fault follow_in_plane(Point from, Point to) {
    const auto fits = [this](Point cell) { return rules->fits(cell); };
    if (from == to) {
      return "the path repeats the point " + describe_point(to, PathForm::plane);
    }
    if (!is_free_segment(fits, from, to) ||
        !may_bend(fits, from, steps == 0 ? Point{1, 1} : heading * -1, to - from)) {
      return concat("the segment from ", describe_point(from, PathForm::plane), " to ",
                    describe_point(to, PathForm::plane), " is not free");
    }
    heading = to - from;
    cost += std::hypot(heading.x, heading.y) / 2;
    ++steps;
    if (may_end(fits, to, from - to)) {
      arrive(to);
    }
    return std::nullopt;
  }

  Fault follow_segment(Point from, Point to) {
    if (from == to || !rules->fits(to) || !is_clear_segment(*rules, from, to)) {
      return concat("the segment from ", to_string(from), " to ", to_string(to), " is not clear");
    }
    cost += segment_cost(*rules, from, to);
    ++steps;
    arrive(to);
    return std::nullopt;
  }
};

bool is_open(const StepRules& rules, const Itinerary& itinerary) {
  const auto fits = [&](Point cell) { return rules.fits(cell); };
  const Ends ends(rules, itinerary);
  return std::ranges::all_of(itinerary.via, fits) && ends.any_of(fits);
}

Fault check_ends(const StepRules& rules, Point start, const Itinerary& itinerary, Status status) {
  const bool may_start = rules.fits(start) || itinerary.leaves_wall_of != nullptr;
  if (status == Status::partial && may_start) {
    return std::nullopt;
  }
  if (!may_start || !is_open(rules, itinerary)) {
    const Status due = may_start ? Status::goal_blocked : Status::start_blocked;
    return status == due ? Fault()
                         : concat("the status is ", name_of(status), ", not ", name_of(due));
  }
  if (status != Status::found && status != Status::no_path && status != Status::gave_up) {
    return concat("the status is ", name_of(status), ", but both ends are free");
  }
  return std::nullopt;
}

Fault check_steps(const StepRules& rules, std::span<const Point> via,
                  const ReportedResult& reported, PathView path, PathForm form,
                  bool may_leave_wall = false) {
  PathFollower follower{.rules = &rules, .via = via, .may_leave_wall = may_leave_wall};
  follower.arrive(path.front());
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    if (Fault fault = follower.follow(path[leg - 1], path[leg], form)) {
      return fault;
    }
  }
  if (!follower.via.empty()) {
    return concat("the path does not pass ", describe_point(follower.via.front(), form),
                  " in its turn", form == PathForm::plane ? ", on the side of that cell" : "");
  }
  const auto cost = static_cast<double>(follower.cost);
  if (!std::isfinite(reported.cost)) {
    return concat("no finite cost is given, but the steps add up to ", cost);
  }
  if (std::abs(reported.cost - cost) > cost_rounding * cost) {
    return concat("the cost is given as ", reported.cost, ", but the steps add up to ", cost);
  }
  if (reported.steps != follower.steps) {
    return concat(reported.steps, " steps are given, but the path has ", follower.steps);
  }
  return std::nullopt;
}

Fault check_in_plane(const StepRules& rules, Point start, const Itinerary& itinerary,
                     const ReportedResult& reported, PathView path) {
  const auto end_of = [&](Point cell) { return end_in_plane(cell, rules.rules().anchor); };
  std::vector<Point> stops(itinerary.via.size() + 1, end_of(itinerary.goals.front()));
  std::ranges::transform(itinerary.via, stops.begin(), end_of);
  if (path.front() != end_of(start) || path.back() != stops.back()) {
    return concat("the path runs from ", describe_point(path.front(), PathForm::plane), " to ",
                  describe_point(path.back(), PathForm::plane), ", not between the query's ends");
  }
  if (path.size() > 1 && !may_end([&](Point cell) { return rules.fits(cell); }, path.back(),
                                  Point(path[path.size() - 2]) - path.back())) {
    return "the path ends where two walls meet, on the far side from the goal's cell";
  }
  return check_steps(rules, stops, reported, path, PathForm::plane);
}

Fault check_quality(const ReportedResult& reported, const Promise& promise, double shortest,
                    const ReferenceResult& expected) {
  if (promise.quality != Quality::any_angle && reported.cost < shortest - expected.tolerance) {
    return concat("the cost ", reported.cost, " is below the shortest, ", shortest);
  }
  if ((promise.quality == Quality::shortest || promise.quality == Quality::shortest_any_angle) &&
      reported.cost > shortest + expected.tolerance) {
    return concat("the cost ", reported.cost, " is above the shortest, ", shortest);
  }
  if ((promise.quality == Quality::bounded || promise.quality == Quality::any_angle) &&
      reported.cost > promise.bound * (shortest + expected.tolerance)) {
    return concat("the cost ", reported.cost, " is more than ", promise.bound,
                  " times the shortest, ", shortest);
  }
  if (promise.quality == Quality::fewest_steps && expected.fewest_steps &&
      static_cast<double>(reported.steps) != *expected.fewest_steps) {
    return concat("the path has ", reported.steps, " steps, the fewest is ",
                  *expected.fewest_steps);
  }
  return std::nullopt;
}

}  // namespace

Fault check_path(const StepRules& rules, Query query, const ReportedResult& reported, PathView path,
                 PathForm form) {
  return check_path(rules, query.start, {.goals = {query.goal}}, reported, path, form);
}

Fault check_path(const StepRules& rules, Point start, const Itinerary& itinerary,
                 const ReportedResult& reported, PathView path, PathForm form) {
  if (Fault fault = check_ends(rules, start, itinerary, reported.status);
      fault || !has_path(reported.status)) {
    return fault;
  }
  if (path.empty()) {
    return "the path is empty";
  }
  if (form == PathForm::plane) {
    return check_in_plane(rules.with_wall_cache(), start, itinerary, reported, path);
  }
  if (path.front() != start ||
      (reported.status == Status::found && !Ends(rules, itinerary).contains(path.back()))) {
    return concat("the path runs from ", to_string(path.front()), " to ", to_string(path.back()),
                  ", not between the query's ends");
  }
  return check_steps(rules.with_wall_cache(), itinerary.via, reported, path, form,
                     itinerary.leaves_wall_of != nullptr);
}

ReportedResult measure_path(const StepRules& rules, PathView path, PathForm form,
                            bool may_leave_wall) {
  const StepRules cached = rules.with_wall_cache();
  PathFollower follower{.rules = &cached, .may_leave_wall = may_leave_wall};
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    if (follower.follow(path[leg - 1], path[leg], form)) {
      return {Status::found, std::nan("")};
    }
  }
  return {Status::found, static_cast<double>(follower.cost), follower.steps};
}

Fault check_field(const StepRules& rules, Flow flow, std::span<const Point> sources,
                  std::span<const double> costs, double max_cost) {
  const std::vector<double> due = reference_field(rules, flow, sources);
  for (CellIndex cell = 0; cell < due.size(); ++cell) {
    const double room = cost_rounding * due[cell];
    const bool is_right = costs[cell] == wall ? due[cell] == wall || due[cell] > max_cost
                                              : due[cell] <= max_cost + room && due[cell] < wall &&
                                                    std::abs(costs[cell] - due[cell]) <= room;
    if (!is_right) {
      return concat("the field has ", costs[cell], " at ",
                    to_string(rules.grid().extent().point_at(cell)), ", where the shortest is ",
                    due[cell]);
    }
  }
  return std::nullopt;
}

Fault check_promise(const ReportedResult& reported, const Promise& promise,
                    const ReferenceResult& expected) {
  if (reported.status == Status::found) {
    return expected.cost ? check_quality(reported, promise, *expected.cost, expected)
                         : "a path is given, but the reference has none";
  }
  if (reported.status == Status::gave_up) {
    return promise.complete ? "it gave up, but promises an answer" : Fault();
  }
  return expected.cost ? concat("no path is given, but one of cost ", *expected.cost, " exists")
                       : Fault();
}

ReferenceResult reference_for(const Promise& promise, const StepRules& rules, Point start,
                              const Itinerary& itinerary) {
  if (!promise.in_plane) {
    return compute_reference(rules, start, itinerary, promise.quality == Quality::fewest_steps);
  }
  std::vector<Point> cells{start};
  cells.insert(cells.end(), itinerary.via.begin(), itinerary.via.end());
  cells.push_back(itinerary.goals.front());
  return PlaneReference(rules).shortest_through(cells, rules.rules().anchor);
}

ReferenceResult compute_reference(const StepRules& rules, Query query, bool count_steps) {
  return compute_reference(rules, query.start, {.goals = {query.goal}}, count_steps);
}

ReferenceResult compute_reference(const StepRules& rules, Point start, const Itinerary& itinerary,
                                  bool count_steps) {
  ReferenceResult expected;
  expected.cost = reference_search(rules, start, itinerary);
  const bool has_costs = rules.grid().has_costs() || has_clearance(rules.rules());
  expected.tolerance = expected.cost.value_or(0) * (has_costs ? terrain_tolerance : cost_rounding);
  if (count_steps && expected.cost) {
    expected.fewest_steps = reference_search(rules, start, itinerary, Measure::steps);
  }
  return expected;
}

}  // namespace gridpath
