#include "multiagent/crowd/state/crowd_state.hpp"

#include <algorithm>

namespace gridpath::multiagent {

void CrowdState::ask(Unit& unit, RouteNeed need, bool is_urgent) const {
  Request& request = unit.request;
  if (request.need == RouteNeed::none) {
    request.since = tick;
    request.is_urgent = false;
  }
  request.need = std::max(request.need, need);
  request.is_urgent = request.is_urgent || is_urgent;
}

void CrowdState::start_afresh(Unit& unit) const {
  halt(unit);
  if (!unit.is_idle() && unit.place != unit.at &&
      (!unit.request.unreachable_at || unit.request.nearest)) {
    unit.request.needs_route = true;
    ask(unit, RouteNeed::new_route, true);
  }
}

void CrowdState::halt(Unit& unit) {
  unit.route.reset(unit.at);
  unit.doors.shut_steps = 0;
  unit.request.need = RouteNeed::none;
  unit.request.needs_route = false;
  ++unit.epoch;
}

void CrowdState::make_room_for_route(std::size_t cells) {
  // This caps the cells reserved for all routes together, since more would waste too much memory.
  constexpr std::size_t most_room_in_all = 1 << 24;
  if (cells + (cells / 2) > route_room && 3 * cells * units.size() < most_room_in_all) {
    route_room = 3 * cells;
    for (Unit& unit : units) {
      unit.route.reserve(route_room);
    }
  }
}

void CrowdState::claim(Unit& unit, Point place) {
  release(unit);
  unit.place = place;
  places.set(unit.area_at(place).grown(0, 0, map.extent()), unit.id);
}

void CrowdState::release(Unit& unit) {
  if (const std::optional<Point> place = std::exchange(unit.place, std::nullopt)) {
    places.set(unit.area_at(*place).grown(0, 0, map.extent()), nobody);
    ++releases;
  }
}

void CrowdState::disband(GroupId group) {
  for (Unit& unit : group == no_group ? std::span<Unit>() : units) {
    if (unit.group == group) {
      unit.group = no_group;
      unit.doors.is_committed = false;
      start_afresh(unit);
    }
  }
}

void CrowdState::set_down(Unit& unit) {
  map.add_body(unit.body());
  unit.moves = {map.now(), unit.body()};
  unit.open_door_moves = {map.doors_open(), unit.body()};
  unit.route.reserve(route_room);
  traffic.place(unit.id, unit.at, unit.traits.size);
}

void CrowdState::archive(Archive& archive) {
  archive(map, units, releases, freed_places, random.state, tick, pace, has_slow_units,
          last_order_at, order_changes, route_room);
  if (flows) {
    archive(*flows);
  }
  for (Unit& unit : archive.is_reading() ? units : std::span<Unit>()) {
    if (unit.exists()) {
      set_down(unit);
    }
    if (const std::optional<Point> place = std::exchange(unit.place, std::nullopt)) {
      claim(unit, *place);
    }
  }
}

}  // namespace gridpath::multiagent
