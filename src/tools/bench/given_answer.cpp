#include "bench/given_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "bench/timed_query.hpp"
#include "grid/path.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

struct Traced {
  ReportedResult reported;
  Fault fault;
  Path path;
};

/// Returns a fault if a point is off the map. Call this before storing the points in a `Path`,
/// whose narrow coordinates could wrap such a point onto the map.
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
    traced.reported = measure_path(rules, traced.path.view(), form);
    traced.fault = check_path(rules, query, traced.reported, traced.path.view(), form);
  }
  return traced;
}

/// Returns the likely reason why a path joins the points `given` instead of `ends`, or "".
std::string_view hint_for_ends(Query ends, Query given, PathForm form) {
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

/// Returns a hint at the option under which a path's illegal steps would be legal, or "".
std::string_view hint_for_steps(const StepRules& rules, Query query,
                                std::span<const Point> points) {
  Rules wider = rules.rules();
  const auto passes = [&](PathForm form) {
    return !trace_points({rules.grid(), wider}, query, points, form).fault;
  };
  if (wider.elevation != nullptr) {
    wider.max_slope = {};
    if (passes(PathForm::turns)) {
      return "a step is steeper than --max-slope allows";
    }
    wider.max_slope = rules.rules().max_slope;
  } else if (wider.moves == Moves::eight && rules.is_regular() && passes(PathForm::any_angle)) {
    return "for segments at any angle, add --form any-angle";
  }
  if (const Links* const links = std::exchange(wider.links, nullptr)) {
    if (passes(PathForm::turns)) {
      return "a link of --links forbids a step";
    }
    wider.links = links;
  }
  wider.corners = Corners::one;
  if (passes(PathForm::turns)) {
    return "it would be with --corners one";
  }
  wider.corners = Corners::allow;
  return passes(PathForm::turns) ? "it would be with --corners allow" : "";
}

std::string_view hint_for(const StepRules& rules, Query query, std::span<const Point> points,
                          PathForm form) {
  const Anchor anchor = rules.rules().anchor;
  const Query ends = form == PathForm::plane ? Query{half_cell_point(query.start, anchor),
                                                     half_cell_point(query.goal, anchor)}
                                             : query;
  if (const Query given{points.front(), points.back()}; given != ends) {
    return hint_for_ends(ends, given, form);
  }
  return form == PathForm::turns ? hint_for_steps(rules, query, points) : "";
}

/// Works out why the query has no path, since another program's file of answers need not say.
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

PathForm PathsSettings::path_form() const {
  // A list of every cell is also a valid list of turning points, so `turns` accepts both.
  constexpr std::array forms{PathForm::turns, PathForm::any_angle, PathForm::plane};
  return forms[static_cast<std::size_t>(form)];
}

Promise PathsSettings::full_promise() const {
  const GivenQuality given =
      promise.value_or(bound ? GivenQuality::bounded : GivenQuality::shortest);
  if ((given == GivenQuality::bounded) != bound.has_value()) {
    throw Error(bound ? "--bound is only for --promise bounded"
                      : "--promise bounded needs --bound");
  }
  if (given == GivenQuality::fewest_steps && form != GivenForm::steps) {
    throw Error("--promise fewest_steps is only for --form steps");
  }
  constexpr std::array qualities{Quality::shortest, Quality::bounded, Quality::fewest_steps,
                                 Quality::none};
  Promise full{.quality = qualities[static_cast<std::size_t>(given)],
               .bound = bound.value_or(1),
               .complete = !may_give_up,
               .in_plane = form == GivenForm::plane};
  if (form == GivenForm::any_angle) {  // Only this quality may undercut the shortest grid path.
    full.quality = Quality::any_angle;
    full.bound = given == GivenQuality::none ? unbounded : full.bound;
  }
  return full;
}

void PathsSettings::require_support(Rules rules, const Grid& grid) const {
  if (form != GivenForm::steps && (rules.moves != Moves::eight || rules.turn_cost > 0)) {
    throw Error("segments at any angle need --moves 8, and no --turn-cost");
  }
  if (form != GivenForm::steps && rules.elevation != nullptr) {
    throw Error("segments at any angle cannot take --elevation");
  }
  if (form != GivenForm::steps && !is_regular(rules)) {
    throw Error("segments at any angle cannot take --links, --topology or --wrap");
  }
  if (form != GivenForm::plane) {
    return;
  }
  if (rules.corners != Corners::forbid || adds_costs(rules) || grid.has_costs()) {
    throw Error("--form plane needs --corners forbid, and a map and rules without costs");
  }
  if (2 * std::max(grid.width(), grid.height()) > INT16_MAX) {
    throw Error("the map is too large for --form plane");
  }
}

CheckedAnswer check_given_answer(const StepRules& rules, Query query, const GivenPath& given,
                                 PathForm form) {
  const Counters counters{given_counter(given.expanded), given_counter(given.generated)};
  if (given.points.empty()) {
    const ReportedResult reported{status_without_path(rules, query)};
    return {{reported, reported, counters}};
  }
  const Traced traced = trace_points(rules, query, given.points, form);
  ReportedResult reported = traced.reported;
  Fault fault = traced.fault;
  if (fault) {
    const std::string_view hint = hint_for(rules, query, given.points, form);
    *fault += hint.empty() ? "" : concat("; ", hint);
    reported.cost = std::nan("");  // An illegal path must not count in a mean of costs.
  } else if (given.cost &&
             std::abs(*given.cost - reported.cost) > listed_cost_tolerance(reported.cost)) {
    fault =
        concat("the cost is given as ", *given.cost, ", but the steps add up to ", reported.cost);
  }
  Path turns;
  return {{reported, reported, counters, hash_path(traced.path.view(), form, turns)},
          std::move(fault)};
}

}  // namespace gridpath
