#include "multiagent/crowd/situation.hpp"

#include <algorithm>

namespace gridpath::world {

void Situation::ask(Unit& unit, Need need, bool is_urgent) const {
  Request& request = unit.request;
  if (request.need == Need::none) {
    request.since = tick;
    request.is_urgent = false;
  }
  request.need = std::max(request.need, need);
  request.is_urgent = request.is_urgent || is_urgent;
}

void Situation::start_afresh(Unit& unit) const {
  halt(unit);
  if (!unit.is_idle() && unit.place != unit.at && !unit.request.hopeless_at) {
    unit.request.is_lost = true;
    ask(unit, Need::new_route, true);
  }
}

void Situation::halt(Unit& unit) {
  unit.route.reset(unit.at);
  unit.doors.shut_steps = 0;
  unit.request.need = Need::none;
  unit.request.is_lost = false;
  ++unit.epoch;
}

void Situation::make_room_for_route(std::size_t cells) {
  // Beyond this, room for all would take more memory than the allocations are worth.
  constexpr std::size_t most_room_in_all = 1 << 24;
  if (cells + (cells / 2) > route_room && 3 * cells * units.size() < most_room_in_all) {
    route_room = 3 * cells;
    for (Unit& unit : units) {
      unit.route.reserve(route_room);
    }
  }
}

void Situation::claim(Unit& unit, Point place) {
  release(unit);
  unit.place = place;
  places.set(unit.area_at(place).grown(0, 0, ground.extent()), unit.id);
}

void Situation::release(Unit& unit) {
  if (const std::optional<Point> place = std::exchange(unit.place, std::nullopt)) {
    places.set(unit.area_at(*place).grown(0, 0, ground.extent()), nobody);
  }
}

void Situation::disband(Party party) {
  for (Unit& unit : units) {
    if (unit.party == party && party != no_party) {
      unit.party = no_party;
      unit.doors.is_committed = false;
      start_afresh(unit);
    }
  }
}

}  // namespace gridpath::world
