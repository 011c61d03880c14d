#include "multiagent/crowd/routing/orders.hpp"

#include <algorithm>
#include <utility>

namespace gridpath::multiagent {
namespace {

constexpr Tick longest_pause = 4;

Area area_on_map(const CrowdState& crowd, const Unit& unit, Point cell) {
  return unit.area_at(cell).grown(0, 0, crowd.map.extent());
}

void lose_place(CrowdState& crowd, Unit& unit) {
  crowd.disband(unit.group);
  crowd.release(unit);
  unit.progress = {.age = unit.progress.age};
  crowd.start_afresh(unit);
}

/// When the cell `freed` is given up, finds the unit bound for `goal` that would stop farthest from
/// it, and has that unit choose its stopping cell again if `freed` is nearer.
void refill_place(CrowdState& crowd, Point goal, Point freed) {
  Unit* farthest = nullptr;
  int distance = squared_length(freed - goal);
  for (Unit& unit : crowd.units) {
    if (unit.order.goal == goal && unit.place && squared_length(*unit.place - goal) > distance) {
      distance = squared_length(*unit.place - goal);
      farthest = &unit;
    }
  }
  if (farthest != nullptr) {
    lose_place(crowd, *farthest);
  }
}

/// True if the chased unit has moved far enough, for its distance, that `unit` needs a new route.
bool has_drifted(const Unit& unit, const Unit& quarry) {
  return 2 * manhattan(quarry.at - unit.request.quarry_seen) >
         manhattan(unit.route.end() - unit.at);
}

/// True if `unit` should stand still because `quarry`, which it chases, is chasing it too. One of
/// the two does so once they are near or have passed each other, or they would circle for ever.
bool lets_quarry_come(const CrowdState& crowd, const Unit& unit, const Unit& quarry) {
  const int gap = crowd.gap(unit, quarry);
  const bool is_coming = quarry.order.quarry == unit.id && !quarry.is_idle() &&
                         !quarry.is_shut_out() && !quarry.request.unreachable_at &&
                         !quarry.request.is_crowded_out;
  return quarry.id > unit.id && is_coming &&
         (unit.request.lets_come || gap <= 4 || gap > unit.request.least_gap);
}

void review_chase(CrowdState& crowd, Unit& unit) {
  Unit& quarry = crowd.units[unit.order.quarry];
  Request& request = unit.request;
  if (const bool has_caught = crowd.is_beside_quarry(unit);
      has_caught || lets_quarry_come(crowd, unit, quarry)) {
    if (!has_caught && !request.lets_come) {
      crowd.ask(quarry, RouteNeed::new_route, true);
    }
    CrowdState::halt(unit);
    request = {.lets_come = !has_caught};
    unit.doors = {};
    return;
  }
  request.least_gap = std::min(request.least_gap, crowd.gap(unit, quarry));
  if (request.unreachable_at || request.is_crowded_out) {
    if (crowd.tick >= request.pause_until ||
        (has_drifted(unit, quarry) && crowd.tick % longest_pause == 0)) {
      request.pause = quarry.at != request.quarry_seen ? longest_pause : 2 * request.pause;
      request.pause_until = crowd.tick + request.pause;
      crowd.ask(unit, RouteNeed::new_route, false);
    }
  } else if (!request.needs_route && (has_drifted(unit, quarry) || unit.route.steps() == 0 ||
                                      crowd.resting_at(unit, unit.route.end()) != nobody)) {
    crowd.ask(unit, RouteNeed::new_route, unit.route.steps() <= 2);
  }
}

/// Has a jammed unit stop where it is, if it is near one that has arrived at their meeting point.
void settle_if_jammed(CrowdState& crowd, Unit& unit) {
  constexpr int many_jams = 3;
  const Area around = unit.area().grown(2, 2, crowd.map.extent());
  const auto has_gathered = [&](UnitId id) {
    const Unit& other = crowd.units[id];
    return other.order == unit.order && other.at == other.place;
  };
  if (unit.at != unit.place &&
      (unit.progress.failures > 0 || unit.progress.jam_level >= many_jams) && !unit.is_shut_out() &&
      crowd.places.other_than(unit.id, unit.area()) == nobody &&
      crowd.traffic.standing().find(around, has_gathered) != nobody) {
    crowd.claim(unit, unit.at);
    CrowdState::halt(unit);
  }
}

/// Lets a unit due to stop short of `goal` claim it, if it is free or its claimant is farther off.
void review_goal(CrowdState& crowd, Unit& unit, Point goal) {
  if (!unit.place || unit.place == goal) {
    return;
  }
  const UnitId owner = crowd.places.other_than(unit.id, area_on_map(crowd, unit, goal));
  if (owner != nobody && unit.at == unit.place) {
    Unit& other = crowd.units[owner];
    const Point place = other.place.value_or(other.at);
    if (other.traits.priority <= unit.traits.priority && other.progress.fewest_steps > 0 &&
        manhattan(place - other.at) > manhattan(goal - unit.at) + 1) {
      lose_place(crowd, other);
    }
  }
  if (claim_goal(crowd, unit)) {
    unit.progress = {};
    crowd.start_afresh(unit);
  }
}

/// Has a unit that does not push others ask for a route round them, if the one ahead is stuck.
void review_blocking(CrowdState& crowd, Unit& unit) {
  if (!crowd.goes_round_units(unit) || unit.open_steps() == 0 || unit.is_shut_out() ||
      unit.request.is_crowded_out ||
      crowd.tick < std::max(unit.request.pause_until, unit.ready_at)) {
    return;
  }
  const UnitId ahead = crowd.traffic.in_the_way(unit.id, unit.route[1]);
  if (ahead == nobody || can_trade_places(unit, crowd.units[ahead])) {
    return;
  }
  const Unit& other = crowd.units[ahead];
  const bool is_slow = other.progress.was_hindered || other.traits.period > unit.traits.period;
  if ((unit.progress.was_hindered && is_slow) || other.open_steps() == 0 ||
      other.area_at(other.route[1]).overlaps(unit.area())) {
    unit.request.pause_until = crowd.tick + 1 + crowd.random.below(longest_pause);
    crowd.ask(unit, RouteNeed::way_round, true);
  }
}

}  // namespace

void assign_order(CrowdState& crowd, Unit& unit, const Order& order) {
  ++crowd.order_changes;
  crowd.disband(unit.group);
  const std::optional<Point> freed = unit.place;
  crowd.release(unit);
  if (const Order old = std::exchange(unit.order, order); freed && old.goal) {
    refill_place(crowd, *old.goal, *freed);
  }
  unit.request = {};
  unit.doors = {};
  unit.progress = {};
  crowd.start_afresh(unit);
  if (order.goal == unit.at && claim_goal(crowd, unit)) {
    CrowdState::halt(unit);
  }
}

void wake_chasers(CrowdState& crowd) {
  for (Unit& unit : crowd.units) {
    if (const std::optional<int> within = unit.order.within;
        within && crowd.gap(unit, crowd.units[unit.order.quarry]) <= *within) {
      assign_order(crowd, unit, {.quarry = unit.order.quarry});
    }
  }
}

void review_orders(CrowdState& crowd) {
  for (Unit& unit : crowd.units) {
    if (unit.exists() && std::exchange(unit.is_fixed, unit.is_idle()) != unit.is_idle()) {
      crowd.map.set_barred(unit.area(), unit.is_fixed);
    }
  }
  const std::size_t changes = crowd.map.doors_open().changes().count();
  for (Unit& unit : crowd.free_units()) {
    if (const std::optional<Point> goal = unit.order.goal) {
      unit.order.gathers ? settle_if_jammed(crowd, unit) : review_goal(crowd, unit, *goal);
    } else {
      review_chase(crowd, unit);
    }
    if (unit.request.unreachable_at.value_or(changes) != changes) {
      unit.request.unreachable_at = changes;
      crowd.ask(unit, RouteNeed::new_route, false);
    }
    review_blocking(crowd, unit);
  }
}

bool claim_goal(CrowdState& crowd, Unit& unit) {
  const Point goal = unit.order.goal.value_or(unit.at);
  const Area area = area_on_map(crowd, unit, goal);
  const auto has_right = [&](UnitId id) {
    const Unit& other = crowd.units[id];
    return id != unit.id && other.place == other.order.goal &&
           (unit.order.gathers || !other.order.gathers);
  };
  const auto is_idle = [&](UnitId other) { return crowd.units[other].is_idle(); };
  if (crowd.places.find(area, has_right) != nobody ||
      crowd.traffic.standing().find(area, is_idle) != nobody) {
    return false;
  }
  for (UnitId other = crowd.places.other_than(unit.id, area); other != nobody;
       other = crowd.places.other_than(unit.id, area)) {
    lose_place(crowd, crowd.units[other]);
  }
  crowd.claim(unit, goal);
  return true;
}

bool can_trade_places(const Unit& one, const Unit& other) {
  return one.place && other.place && one.order == other.order && one.traits.size == 1 &&
         other.traits.size == 1 && other.is_free() &&
         (one.order.gathers || one.traits.priority == other.traits.priority);
}

void trade_places(CrowdState& crowd) {
  for (Unit& first : crowd.free_units()) {
    for (Unit* unit = &first; unit->open_steps() > 0;) {
      const UnitId ahead = crowd.traffic.standing_on(unit->route[1]);
      Unit& blocker = crowd.units[ahead == nobody ? unit->id : ahead];
      if (!blocker.is_resting() || blocker.place != blocker.at ||
          !can_trade_places(*unit, blocker)) {
        break;
      }
      const Point far_place = unit->route.end();
      crowd.release(blocker);
      crowd.claim(*unit, blocker.at);
      crowd.claim(blocker, far_place);
      std::swap(unit->route, blocker.route);
      std::swap(unit->doors, blocker.doors);
      blocker.route.drop_first(1);
      unit->route.prepend(unit->at);
      blocker.progress = {.age = unit->progress.age};
      ++unit->epoch;
      ++blocker.epoch;
      unit = &blocker;
    }
  }
}

}  // namespace gridpath::multiagent
