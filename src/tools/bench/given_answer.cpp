#include "bench/given_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "bench/query_record.hpp"
#include "grid/plane.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

struct Traced {
  Claim claim;
  Fault fault;
  Path path;
};

/// It is asked before the points are packed, which would wrap a far one round onto the map.
Fault find_stray_point(const Grid& grid, std::span<const Point> points, PathForm form) {
  const bool in_plane = form == PathForm::plane;
  const Point last = in_plane ? Point{grid.width(), grid.height()} * 2
                              : Point{grid.width() - 1, grid.height() - 1};
  for (const Point point : points) {
    if (point.x < 0 || point.y < 0 || point.x > last.x || point.y > last.y) {
      const double unit = in_plane ? 2 : 1;
      return fmt::format("the point {},{} is off the map", point.x / unit, point.y / unit);
    }
  }
  return std::nullopt;
}

Traced trace_points(const StepRules& rules, Query query, std::span<const Point> points,
                    PathForm form) {
  Traced traced{{Status::found, std::nan("")}, find_stray_point(rules.grid(), points, form)};
  if (!traced.fault) {
    for (const Point point : points) {
      traced.path.push_back(point);
    }
    traced.claim = measure_path(rules, traced.path.view(), form);
    traced.fault = check_path(rules, query, traced.claim, traced.path.view(), form);
  }
  return traced;
}

/// For a path that does not join the ends: the way of writing it under which it would.
std::string_view slip_in_ends(Query ends, Query given, PathForm form) {
  const auto swapped = [](Point point) { return Point{point.y, point.x}; };
  if (Query{swapped(given.start), swapped(given.goal)} == ends) {
    return "x and y seem to be swapped: a point is [column,row]; see --swap-xy";
  }
  if (Query{given.goal, given.start} == ends) {
    return "it runs backwards, from the goal to the start";
  }
  if (given.start - ends.start == given.goal - ends.goal &&
      longer_side(given.start - ends.start) == 1) {
    return form == PathForm::plane ? "see --anchor" : "coordinates count from 0";
  }
  return given.start == ends.start || given.goal == ends.goal ? "a path includes both its ends"
                                                              : "";
}

/// For a path that joins the ends: the option under which its steps would be legal.
std::string_view slip_in_steps(const StepRules& rules, Query query, std::span<const Point> points) {
  Rules wider = rules.rules();
  const auto passes = [&](PathForm form) {
    return !trace_points({rules.grid(), wider}, query, points, form).fault;
  };
  if (wider.moves == Moves::eight && passes(PathForm::any_angle)) {
    return "for segments at any angle, add --form any-angle";
  }
  wider.corners = Corners::one;
  if (passes(PathForm::turns)) {
    return "it would be with --corners one";
  }
  wider.corners = Corners::allow;
  return passes(PathForm::turns) ? "it would be with --corners allow" : "";
}

std::string_view slip_in(const StepRules& rules, Query query, std::span<const Point> points,
                         PathForm form) {
  const Anchor anchor = rules.rules().anchor;
  const Query ends = form == PathForm::plane
                         ? Query{spot_of(query.start, anchor), spot_of(query.goal, anchor)}
                         : query;
  if (const Query given{points.front(), points.back()}; given != ends) {
    return slip_in_ends(ends, given, form);
  }
  return form == PathForm::turns ? slip_in_steps(rules, query, points) : "";
}

/// A file need not say why there is no path.
Status status_without_path(const StepRules& rules, Query query) {
  if (!rules.fits(query.start)) {
    return Status::start_blocked;
  }
  return rules.fits(query.goal) ? Status::no_path : Status::goal_blocked;
}

std::uint64_t given_counter(std::optional<std::int64_t> count) {
  return count ? static_cast<std::uint64_t>(*count) : Counters::unknown;
}

}  // namespace

GivenTrial examine_given(const StepRules& rules, Query query, const GivenPath& given,
                         PathForm form) {
  const Counters counters{given_counter(given.expanded), given_counter(given.generated)};
  if (given.points.empty()) {
    const Claim claim{status_without_path(rules, query)};
    return {{claim, claim, counters}};
  }
  const Traced traced = trace_points(rules, query, given.points, form);
  Claim claim = traced.claim;
  Fault fault = traced.fault;
  if (fault) {
    const std::string_view slip = slip_in(rules, query, given.points, form);
    *fault += slip.empty() ? "" : concat("; ", slip);
    claim.cost = std::nan("");  // A path that is none has no place in a mean of costs.
  } else if (given.cost && std::abs(*given.cost - claim.cost) > listed_cost_tolerance(claim.cost)) {
    fault = concat("the cost is given as ", *given.cost, ", but the steps add up to ", claim.cost);
  }
  Path turns;
  return {{claim, claim, counters, hash_path(traced.path.view(), form, turns)}, std::move(fault)};
}

}  // namespace gridpath
