#include "multiagent/crowd/routing/orders.hpp"

#include <algorithm>
#include <utility>

#include "support/sort.hpp"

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

/// For each cell that was given up, finds the unit bound for the same goal that would stop farthest
/// from it, and has that unit choose its stopping cell again if the freed one is nearer.
void refill_places(CrowdState& crowd) {
  const auto goal_of = [&](const std::pair<Point, Point>& freed) {
    return crowd.map.extent().index_of(freed.first);
  };
  const auto by_goal = [&](const std::pair<Point, Point>& freed) {
    return std::pair(goal_of(freed), squared_length(freed.second - freed.first));
  };
  std::vector<std::pair<Point, Point>>& all = crowd.freed_places;
  sort_range(all, {}, by_goal);
  const auto is_left_out = [&](const Unit& unit) {
    return unit.place && unit.place != unit.order.goal &&
           std::ranges::binary_search(all, crowd.map.extent().index_of(*unit.order.goal), {},
                                      goal_of);
  };
  if (all.empty() || std::ranges::none_of(crowd.units, is_left_out)) {
    all.clear();
  }
  for (const auto& [goal, freed] : all) {
    Unit* farthest = nullptr;
    int distance = squared_length(freed - goal);
    for (Unit& unit : crowd.units) {
      if (unit.place && unit.order.goal == goal && squared_length(*unit.place - goal) > distance) {
        distance = squared_length(*unit.place - goal);
        farthest = &unit;
      }
    }
    if (farthest != nullptr) {
      lose_place(crowd, *farthest);
    }
  }
  all.clear();
}

/// Gives the unit its new order, and forgets all that it had learned under the old one.
void change_order(CrowdState& crowd, Unit& unit, const Order& order) {
  ++crowd.order_changes;
  crowd.last_order_at = crowd.tick;
  if (unit.place && unit.order.goal) {
    crowd.freed_places.reserve(crowd.units.capacity());
    crowd.freed_places.emplace_back(*unit.order.goal, *unit.place);
  }
  crowd.release(unit);
  unit.order = order;
  unit.next_goal.reset();
  unit.request = {};
  unit.doors = {.shut_steps = unit.doors.shut_steps};
  unit.progress = {};
}

/// Moves the unit's goal to `Unit::next_goal`. It follows its old route until it has a new one.
void take_next_goal(CrowdState& crowd, Unit& unit) {
  const Request old = unit.request;
  change_order(crowd, unit, unit.latest_order());
  ++unit.epoch;
  crowd.ask(unit, RouteNeed::new_route, true);
  unit.request.since = old.need == RouteNeed::none ? crowd.tick : old.since;
}

/// Returns a unit that has a better right to the unit's goal, or `nobody`.
UnitId keeper_of_goal(const CrowdState& crowd, const Unit& unit) {
  const Area area = area_on_map(crowd, unit, unit.order.goal.value_or(unit.at));
  const auto has_right = [&](UnitId id) {
    const Unit& other = crowd.units[id];
    return id != unit.id && other.place == other.order.goal &&
           (unit.order.gathers || !other.order.gathers);
  };
  const auto is_idle = [&](UnitId other) { return crowd.units[other].is_idle(); };
  const UnitId claimant = crowd.places.find(area, has_right);
  return claimant != nobody ? claimant : crowd.traffic.standing().find(area, is_idle);
}

/// Has a unit that is heading for an unclaimed goal claim it when the time has come, or choose
/// another cell if it is taken.
void review_unclaimed_goal(CrowdState& crowd, Unit& unit) {
  constexpr std::size_t last_steps = 3;
  const bool is_due = unit.at == unit.order.goal || !crowd.is_flowing() ||
                      (unit.route.steps() <= last_steps && keeper_of_goal(crowd, unit) != nobody);
  if (is_due && !claim_goal(crowd, unit)) {
    crowd.start_afresh(unit);
  }
}

/// Has a unit whose goal or quarry was out of reach look again once the map has opened somewhere.
/// That may take a search of the whole map, so on a large one all such units do it together, and
/// not in every tick.
void review_reach(CrowdState& crowd, Unit& unit) {
  constexpr std::size_t cells_per_tick = 8192;
  const std::size_t openings = crowd.map.doors_open().openings();
  const auto interval = static_cast<Tick>(1 + (crowd.map.extent().cell_count() / cells_per_tick));
  if (unit.request.unreachable_at.value_or(openings) != openings && crowd.tick % interval == 0) {
    unit.request.unreachable_at = openings;
    unit.request.tries_goal = true;
    crowd.ask(unit, RouteNeed::new_route, false);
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

/// Has a unit that is not at its place stop where it is, if no other has claimed that spot and one
/// that `is_wanted` stands within two cells. A unit that waits for a door keeps its route.
void settle_near(CrowdState& crowd, Unit& unit, auto is_wanted) {
  const Area around = unit.area().grown(2, 2, crowd.map.extent());
  if (unit.at != unit.place && !unit.is_shut_out() &&
      crowd.places.other_than(unit.id, unit.area()) == nobody &&
      crowd.traffic.standing().find(around, is_wanted) != nobody) {
    crowd.claim(unit, unit.at);
    CrowdState::halt(unit);
  }
}

/// Has a jammed unit stop where it is, if it is near one that has arrived at their meeting point.
void settle_if_jammed(CrowdState& crowd, Unit& unit) {
  constexpr int many_jams = 3;
  const auto has_gathered = [&](UnitId id) {
    const Unit& other = crowd.units[id];
    return other.order == unit.order && other.at == other.place;
  };
  if (unit.progress.failures > 0 || unit.progress.jam_level >= many_jams) {
    settle_near(crowd, unit, has_gathered);
  }
}

/// Has a unit that is due to stop short of its goal stop where it is, if it is held up near one
/// that waits for a door. That one would come back however often it made way.
void settle_behind_queue(CrowdState& crowd, Unit& unit) {
  constexpr int patience = 8;
  const auto waits_for_door = [&](UnitId id) { return crowd.units[id].is_shut_out(); };
  if (unit.progress.stall >= patience && unit.place && unit.place != unit.order.goal) {
    settle_near(crowd, unit, waits_for_door);
  }
}

/// Lets a unit due to stop short of `goal` claim it, if it is free or its claimant is farther off.
void review_goal(CrowdState& crowd, Unit& unit, Point goal) {
  if (unit.place == goal || unit.request.unreachable_at || unit.request.needs_route) {
    return;
  }
  if (!unit.place) {
    if (crowd.flows && unit.route.end() == goal) {
      review_unclaimed_goal(crowd, unit);
    }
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
  if (may_leave_goal_unclaimed(crowd, unit)) {
    lose_place(crowd, unit);
  } else if (claim_goal(crowd, unit)) {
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
  if (ahead == nobody || unit.can_trade_places(crowd.units[ahead])) {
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
  crowd.disband(unit.group);
  change_order(crowd, unit, order);
  unit.ordered_at = crowd.tick;
  crowd.start_afresh(unit);
  if (order.goal == unit.at && claim_goal(crowd, unit)) {
    CrowdState::halt(unit);
  }
}

bool is_small_change(const CrowdState& crowd, const Unit& unit, const Order& order) {
  constexpr int steps_for_each_one = 8;
  const auto apart = [&](Point cell) {
    return manhattan(crowd.lattice().steps_between(cell, order.goal.value_or(cell)));
  };
  return order.goal && unit.order.goal && order.gathers == unit.order.gathers && unit.is_free() &&
         !unit.is_resting() && !unit.is_shut_out() && unit.ordered_at < crowd.tick &&
         steps_for_each_one * apart(*unit.order.goal) <= apart(unit.at);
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
  for (Unit& unit : crowd.free_units()) {
    if (unit.next_goal && !unit.request.needs_route) {
      take_next_goal(crowd, unit);
    }
  }
  refill_places(crowd);
  for (Unit& unit : crowd.free_units()) {
    if (const std::optional<Point> goal = unit.order.goal) {
      settle_behind_queue(crowd, unit);
      unit.order.gathers ? settle_if_jammed(crowd, unit) : review_goal(crowd, unit, *goal);
      if (unit.is_resting() && unit.at != unit.destination() && !unit.has_given_up()) {
        crowd.start_afresh(unit);  // The unit has come to the end of a route to an earlier goal.
      }
    } else {
      review_chase(crowd, unit);
    }
    review_reach(crowd, unit);
    review_blocking(crowd, unit);
  }
}

bool claim_goal(CrowdState& crowd, Unit& unit) {
  const Point goal = unit.order.goal.value_or(unit.at);
  const Area area = area_on_map(crowd, unit, goal);
  if (keeper_of_goal(crowd, unit) != nobody) {
    return false;
  }
  for (UnitId other = crowd.places.other_than(unit.id, area); other != nobody;
       other = crowd.places.other_than(unit.id, area)) {
    lose_place(crowd, crowd.units[other]);
  }
  crowd.claim(unit, goal);
  return true;
}

bool may_leave_goal_unclaimed(const CrowdState& crowd, const Unit& unit) {
  return crowd.is_flowing() && !unit.order.gathers && keeper_of_goal(crowd, unit) == nobody;
}

void trade_places(CrowdState& crowd) {
  for (Unit& first : crowd.free_units()) {
    // The unit that took over a route to a closed door would soon want to trade it back.
    for (Unit* unit = &first; unit->route.steps() > 0 && !unit->is_shut_out();) {
      const UnitId ahead = crowd.traffic.standing_on(unit->route[1]);
      Unit& blocker = crowd.units[ahead == nobody ? unit->id : ahead];
      if (!blocker.is_resting() || blocker.place != blocker.at ||
          !unit->can_trade_places(blocker)) {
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
