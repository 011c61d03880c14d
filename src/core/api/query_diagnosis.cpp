#include "api/query_diagnosis.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "grid/regions.hpp"
#include "grid/wall_margins.hpp"
#include "search/goal_tree.hpp"
#include "support/gallop.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

bool covers_wall(const Grid& grid, Area place) {
  return any_point_of(place, [&](Point cell) { return !grid.is_free(cell); });
}

bool are_joined(const MoveGraph& graph, const Regions& regions, Point one, Point other) {
  return graph.open().test(one) && graph.open().test(other) && regions.connects(one, other);
}

/// Returns the first of the itinerary's waypoints that cannot be reached from `start`, if any.
std::optional<Point> first_unreachable_via(const MoveGraph& graph, const Regions& regions,
                                           Point start, const Itinerary& itinerary) {
  const auto cell = std::ranges::find_if(
      itinerary.via, [&](Point via) { return !are_joined(graph, regions, start, via); });
  return cell == itinerary.via.end() ? std::nullopt : std::optional(*cell);
}

bool can_follow(const MoveGraph& graph, const Regions& regions, Point start,
                const Itinerary& itinerary) {
  GoalTree ends;
  ends.assign(graph.lattice(), itinerary.goals, itinerary.within);
  return !first_unreachable_via(graph, regions, start, itinerary) &&
         any_point_of(whole(graph.extent()), [&](Point cell) {
           return ends.contains(cell) && are_joined(graph, regions, start, cell);
         });
}

/// True if the steps that the itinerary needs are legal. Regions cannot tell, as they ignore
/// slopes and fences, and join more cells than hexagons do.
bool has_legal_steps(const MoveGraph& graph, Point start, const Itinerary& itinerary) {
  if (!has_slope_limit(graph.rules()) && graph.is_regular()) {
    return true;
  }
  for (const Point via : itinerary.via) {
    if (!reachable_from(graph, std::exchange(start, via))[graph.extent().index_of(via)]) {
      return false;
    }
  }
  GoalTree ends;
  ends.assign(graph.lattice(), itinerary.goals, itinerary.within);
  const std::vector<bool> is_reached = reachable_from(graph, start);
  return any_point_of(whole(graph.extent()), [&](Point cell) {
    return is_reached[graph.extent().index_of(cell)] && ends.contains(cell);
  });
}

std::string describe_regions(const MoveGraph& graph, const Regions& regions, Point start,
                             const Itinerary& itinerary) {
  const std::vector<std::size_t> sizes = regions.sizes(graph);
  const auto describe = [&](Point end) {
    return concat("region ", regions.of(end) + 1, " (", counted(sizes[regions.of(end)], "cell"),
                  ")");
  };
  std::string end = " and every goal in another";
  if (const std::optional<Point> cell = first_unreachable_via(graph, regions, start, itinerary)) {
    end = concat(" and the cell to pass ", to_string(*cell), " in ", describe(*cell));
  } else if (itinerary.has_one_end()) {
    end = " and the goal in " + describe(itinerary.goals.front());
  }
  return concat("the start lies in ", describe(start), end, ", of ", regions.count());
}

/// Says why no path joins cells of one region, for a message.
std::string describe_illegal_steps(const Grid& grid, Rules rules, Point start,
                                   const Itinerary& itinerary, Spelling spell) {
  Rules looser = rules;
  looser.max_slope = {};
  if (has_slope_limit(rules) &&
      (is_regular(rules) || path_exists(grid, looser, start, itinerary))) {
    return "every path has a step that is steeper than " + spell("max_slope", "") + " allows";
  }
  if (rules.links == nullptr) {
    return "walls part the start from the goal";
  }
  looser.links = nullptr;
  return path_exists(grid, looser, start, itinerary)
             ? "every path has a step that a link forbids"
             : "walls part the start from the goal, and no link leads that way";
}

/// Names the looser rules, such as a smaller unit, under which a path would exist, for a message.
std::string passing_rules(const Grid& grid, Rules rules, Point start, const Itinerary& itinerary,
                          Spelling spell) {
  const auto passes = [&](Moves moves, Corners corners, std::size_t size) {
    return path_exists(grid,
                       {.moves = moves,
                        .corners = corners,
                        .unit_size = static_cast<int>(size),
                        .radius = rules.radius},
                       start, itinerary);
  };
  if (has_radius(rules) &&
      path_exists(grid, {rules.moves, rules.corners, rules.unit_size}, start, itinerary)) {
    return "a smaller " + spell("radius", "");
  }
  const std::string loosest =
      (rules.moves == Moves::four ? spell("moves", "8") + " " : "") + spell("corners", "allow");
  std::string remedies;
  if (passes(rules.moves, rules.corners, 1)) {
    const std::size_t largest = gallop(1, rules.unit_size, [&](std::size_t size) {
      return passes(rules.moves, rules.corners, size);
    });
    remedies = spell("unit_size", std::to_string(largest));
  }
  // A diagonal that passes just one wall joins nothing that two straight steps do not.
  if (passes(Moves::eight, Corners::allow, rules.unit_size)) {
    remedies += (remedies.empty() ? "" : " or ") + loosest;
  }
  if (remedies.empty() && passes(Moves::eight, Corners::allow, 1)) {
    remedies = spell("unit_size", "1") + " " + loosest;
  }
  return remedies.empty()
             ? concat("no other ", spell("unit_size", ""), " or ", spell("corners", ""))
             : remedies;
}

}  // namespace

void require_features(const AlgorithmChoice& choice, std::size_t goals,
                      const QueryOptions& options) {
  const auto require_if = [&](bool is_needed, Feature feature, std::string_view setting) {
    if (is_needed && !choice.has(feature)) {
      choice.require(feature, choice.spelling()(setting, ""));
    }
  };
  require_if(options.partial, Feature::partial, "partial");
  require_if(options.max_expanded != Solver::unlimited, Feature::slice, "max_expanded");
  require_if(options.observer != nullptr, Feature::trace, "observer");
  require_if(options.within > 0, Feature::goals, "within");
  if (goals > 1) {
    choice.require(Feature::goals, "several goals");
  }
  if (options.leave_blocked && choice.promise().is_at_any_angle()) {
    throw Error(concat(choice.label(), " does not support ", choice.spelling()("leave_blocked", ""),
                       "; every algorithm whose paths go from cell to cell does"),
                ErrorKind::unsupported);
  }
  if (options.partial && !options.via.empty()) {
    throw Error(concat("a path cannot be both ", choice.spelling()("partial", ""), " and ",
                       choice.spelling()("via", ""), "; ask for each leg"),
                ErrorKind::unsupported);
  }
}

void require_valid_query(Extent map, Point start, std::span<const Point> goals,
                         const QueryOptions& options) {
  if (goals.empty()) {
    throw Error("there is no goal");
  }
  if (options.within < 0) {
    throw Error(concat("within is 0 or more, not ", options.within));
  }
  for (const Point goal : goals) {
    require_inside(map, {start, goal});
  }
  for (const Point cell : options.via) {
    require_inside(map, cell, "the cell to pass");
  }
}

std::vector<Occupancy::Hold> Occupancy::barring(std::string_view unit, CellRect own) const {
  std::vector<Hold> barring;
  std::ranges::copy_if(holds_, std::back_inserter(barring), [&](const Hold& hold) {
    return !area_of(own).contains(hold.cell) && hold.owner != unit;
  });
  return barring;
}

OccupiedCells occupied_cells_for(const PreparedMap& map, const QueryOptions& options,
                                 std::optional<Query> query) {
  OccupiedCells occupied;
  if (options.occupancy == nullptr) {
    return occupied;
  }
  const int size = query ? map.choice().rules().unit_size : 0;
  const auto [start, goal] = query.value_or(Query{});
  for (const auto& [cell, owner] : options.occupancy->barring(options.unit, {start, size, size})) {
    require_inside(map.grid().extent(), cell, owner ? "the reserved cell" : "the occupied cell");
    occupied.cells.push_back(cell);
    if (occupied.goal_blockage.empty() && square_at(goal, size).contains(cell)) {
      occupied.goal_blockage =
          to_string(cell) + (owner ? " is reserved by " + quote(*owner) : " is occupied");
    }
  }
  return occupied;
}

bool has_room(const PreparedMap& map, Point corner) {
  const Rules rules = map.choice().rules();
  const Area place = square_at(corner, rules.unit_size);
  if (covers_wall(map.grid(), place)) {
    return false;
  }
  std::vector<double> costs;
  if (has_radius(rules)) {
    write_costs_with_margins(map.grid(), {.radius = rules.radius}, place, costs);
  }
  return std::ranges::count(costs, wall) == 0;
}

std::string describe_lack_of_room(const PreparedMap& map, Point corner) {
  const Rules rules = map.choice().rules();
  const int size = rules.unit_size;
  if (has_radius(rules) && !covers_wall(map.grid(), square_at(corner, size))) {
    return concat(to_string(corner), " is too near a wall for a radius of ", rules.radius);
  }
  return concat(to_string(corner),
                size == 1 ? " is a wall" : concat(" has no room for a ", size, "x", size, " unit"));
}

bool path_exists(const Grid& grid, Rules rules, Point start, const Itinerary& itinerary) {
  const MoveGraph graph(grid, rules);
  return can_follow(graph, Regions(graph), start, itinerary) &&
         has_legal_steps(graph, start, itinerary);
}

std::string why_no_path(const Grid& grid, Rules rules, Point start, const Itinerary& itinerary,
                        Spelling spell) {
  const MoveGraph graph(grid, rules);
  const Regions regions(graph);
  if (can_follow(graph, regions, start, itinerary)) {
    return has_legal_steps(graph, start, itinerary)
               ? "there is a path, but the search ended before it found one"
               : describe_illegal_steps(grid, rules, start, itinerary, spell);
  }
  if (!graph.is_regular()) {
    return describe_regions(graph, regions, start, itinerary);
  }
  return concat(describe_regions(graph, regions, start, itinerary), "; ",
                passing_rules(grid, rules, start, itinerary, spell), " would pass");
}

}  // namespace gridpath
