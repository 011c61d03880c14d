#include "multiagent/crowd/routing/door_watch.hpp"

#include <algorithm>

#include "multiagent/crowd/state/fixed_point_costs.hpp"

namespace gridpath::multiagent {
namespace {

constexpr std::size_t most_areas = 32;
/// A unit's request for a new route is urgent if the map changed within this many steps of it.
constexpr int near_door = 3;

void note_turn_back(DoorMemory& doors, Point door) {
  const std::span known = std::span(doors.turned_back_at)
                              .first(std::min(doors.turn_backs, doors.turned_back_at.size()));
  doors.is_committed = doors.is_committed || std::ranges::any_of(known, [door](Point other) {
                         return longer_side(other - door) <= 1;
                       });
  doors.turned_back_at[doors.turn_backs++ % doors.turned_back_at.size()] = door;
}

bool is_open_to_any(const DynamicMap& map, Point cell) {
  const auto is_open = [&](UnitKind kind) { return map.now().grid(kind).is_free(cell); };
  return !map.now().is_barred(cell) &&
         std::ranges::any_of(std::views::iota(UnitKind{0}, map.kind_count()), is_open);
}

int steps_to(Area area, Point from) { return longer_side(area.nearest_to(from) - from); }

/// Grows the last area to cover the cell if it is near or the list is full, or else adds an area.
void add_to(std::vector<Area>& areas, Point cell) {
  if (areas.size() == most_areas || (!areas.empty() && steps_to(areas.back(), cell) <= near_door)) {
    areas.back() = areas.back().including(cell);
  } else {
    areas.push_back(square_at(cell, 1));
  }
}

/// True if the unit's route touches the area. After a cell of the route that is n steps from the
/// area, the scan jumps n cells ahead, unless some steps are long.
bool passes_by(const Unit& unit, Area area) {
  for (std::size_t index = 0; index <= unit.route.steps();) {
    const int gap = steps_to(area, unit.route[index]) - unit.traits.size;
    if (gap <= 0) {
      return true;
    }
    index += unit.moves.graph().has_extra_steps() ? 1 : gap;
  }
  return false;
}

/// True if a gap in a wall lies beside the unit and off its route, and could shorten the route.
bool is_beside_unused_gap(const Unit& unit) {
  const MoveGraph& graph = unit.moves.graph();
  for (const Direction direction : graph.moves(unit.at) & straight_directions) {
    const Point gap = unit.at + step(direction);
    if (gap != unit.route.next() && unit.moves.enters_gap(unit.at, direction)) {
      const Length least =
          fixed_point_step_cost(graph, unit.at, gap) + CostHeuristic(graph)(gap, unit.route.end());
      if (unit.is_shut_out() || in_steps(least) + 1 < unit.route_cost()) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

DoorWatch::DoorWatch(CrowdState& crowd) : crowd_(&crowd) {
  changed_.reserve(most_areas);
  opened_.reserve(most_areas);
}

void DoorWatch::review() {
  gather_changes();
  for (Unit& unit : crowd_->units) {
    if (unit.exists() &&
        std::ranges::any_of(changed_, [&](Area area) { return passes_by(unit, area); })) {
      review_cut(unit);
    }
    if (unit.route.steps() > 0 && unit.is_free()) {
      review_openings(unit);
      review_doors_beside(unit);
      review_waiting(unit);
    }
  }
}

void DoorWatch::gather_changes() {
  const MapState& now = crowd_->map.now();
  changed_.clear();
  opened_.clear();
  now.changes().for_each_since(std::exchange(changes_seen_, now.changes().count()),
                               [&](Point cell) {
                                 add_to(changed_, cell);
                                 if (is_open_to_any(crowd_->map, cell)) {
                                   add_to(opened_, cell);
                                 }
                               });
}

void DoorWatch::review_cut(Unit& unit) {
  const std::size_t shut_before = unit.doors.shut_steps;
  unit.find_shut_step();
  if (unit.doors.shut_steps <= shut_before && !unit.is_walled_off()) {
    return;
  }
  if (unit.group != no_group) {
    if (!unit.doors.is_committed) {
      crowd_->disband(unit.group);
    }
    return;
  }
  const bool is_for_good = unit.is_walled_off();
  if (!is_for_good) {
    note_turn_back(unit.doors, unit.route[unit.open_steps() + 1]);
  }
  if (!unit.doors.is_committed || is_for_good) {
    crowd_->ask(unit, RouteNeed::new_route, unit.open_steps() <= near_door);
  }
}

void DoorWatch::review_openings(Unit& unit) const {
  const auto is_near = [&](Area doors) {
    return steps_to(doors, unit.at) <= near_door + unit.traits.size;
  };
  const bool is_urgent = std::ranges::any_of(opened_, is_near);
  unit.request.saw_opening = unit.request.saw_opening || !opened_.empty();
  if (opened_.empty() || (unit.request.need != RouteNeed::none && !is_urgent)) {
    return;
  }
  const MoveGraph& graph = unit.open_door_moves.graph();
  const CostHeuristic heuristic(graph);
  const auto could_help = [&](Area doors) {
    // An opened cell may help without being on the route: beside a diagonal, or under a large unit.
    const Area near = doors.grown(unit.traits.size, 1, graph.extent());
    const Point end = unit.route.end();
    const Length least =
        heuristic(unit.at, near.nearest_to(unit.at)) + heuristic(near.nearest_to(end), end);
    const double cost = static_cast<double>(least) / straight_length;
    return (graph.has_costs() || cost < 2.0 * static_cast<double>(unit.route.steps())) &&
           cost < unit.route_cost();
  };
  if (unit.is_shut_out() || std::ranges::any_of(opened_, could_help)) {
    crowd_->ask(unit, RouteNeed::better_route, is_urgent);
  }
}

/// Has a unit ask for a better route when it passes a door that its route may have ignored, because
/// the unit had resolved to keep to its route or was going round other units.
void DoorWatch::review_doors_beside(Unit& unit) const {
  const DynamicMap& map = crowd_->map;
  const bool has_just_moved = unit.moved_until > static_cast<double>(crowd_->tick - 1);
  const bool may_miss_one =
      unit.doors.is_committed || crowd_->avoids_pushing || unit.progress.has_avoided_resting;
  if (!may_miss_one || (!has_just_moved && changed_.empty())) {
    return;
  }
  if (map.has_door_in(unit.area().grown(1, 1, map.extent())) ||
      (crowd_->avoids_pushing && is_beside_unused_gap(unit))) {
    unit.request.saw_opening = true;
    crowd_->ask(unit, RouteNeed::better_route, true);
  }
}

void DoorWatch::review_waiting(Unit& unit) const {
  DoorMemory& doors = unit.doors;
  if (!unit.is_shut_out()) {
    doors.waited = 0;
    return;
  }
  const bool is_waiting = unit.open_steps() == 0 || unit.progress.was_hindered;
  doors.waited += is_waiting ? 1 : 0;
  if (doors.waited > doors.patience) {
    doors = {.shut_steps = doors.shut_steps,
             .turned_back_at = doors.turned_back_at,
             .turn_backs = doors.turn_backs,
             .patience = 2 * doors.patience};
    unit.progress.avoids_resting_until = 0;
    crowd_->ask(unit, RouteNeed::new_route, false);
  } else if (doors.waited == 1 && unit.is_walled_off()) {
    crowd_->ask(unit, RouteNeed::new_route, true);
  }
}

}  // namespace gridpath::multiagent
