#include "multiagent/crowd/errands.hpp"

#include <algorithm>
#include <utility>

namespace gridpath::world {
namespace {

constexpr Tick longest_pause = 4;

Area area_on_map(const Situation& situation, const Unit& unit, Point cell) {
  return unit.area_at(cell).grown(0, 0, situation.ground.extent());
}

void lose_place(Situation& situation, Unit& unit) {
  situation.disband(unit.party);
  situation.release(unit);
  unit.headway = {.age = unit.headway.age};
  situation.start_afresh(unit);
}

/// The farthest of those that share a goal moves up into a place that was given up.
void close_ranks(Situation& situation, Point goal, Point freed) {
  Unit* farthest = nullptr;
  int distance = squared_length(freed - goal);
  for (Unit& unit : situation.units) {
    if (unit.errand.goal == goal && unit.place && squared_length(*unit.place - goal) > distance) {
      distance = squared_length(*unit.place - goal);
      farthest = &unit;
    }
  }
  if (farthest != nullptr) {
    lose_place(situation, *farthest);
  }
}

/// Far away, a few steps of the quarry hardly change the way to it.
bool has_drifted(const Unit& unit, const Unit& quarry) {
  return 2 * manhattan(quarry.at - unit.request.quarry_seen) >
         manhattan(unit.route.end() - unit.at);
}

/// Of two that chase each other, one stands still once they are near or pass each other by, or they
/// would circle for ever.
bool lets_quarry_come(const Unit& unit, const Unit& quarry) {
  const int gap = gap_between(unit.area(), quarry.area());
  const bool is_coming = quarry.errand.quarry == unit.id && !quarry.is_idle() &&
                         !quarry.is_shut_out() && !quarry.request.hopeless_at &&
                         !quarry.request.is_crowded_out;
  return quarry.id > unit.id && is_coming &&
         (unit.request.lets_come || gap <= 4 || gap > unit.request.least_gap);
}

void review_chase(Situation& situation, Unit& unit) {
  Unit& quarry = situation.units[unit.errand.quarry];
  Request& request = unit.request;
  if (const bool has_caught = situation.is_beside_quarry(unit);
      has_caught || lets_quarry_come(unit, quarry)) {
    if (!has_caught && !request.lets_come) {
      situation.ask(quarry, Need::new_route, true);
    }
    Situation::halt(unit);
    request = {.lets_come = !has_caught};
    unit.doors = {};
    return;
  }
  request.least_gap = std::min(request.least_gap, gap_between(unit.area(), quarry.area()));
  if (request.hopeless_at || request.is_crowded_out) {
    if (situation.tick >= request.pause_until ||
        (has_drifted(unit, quarry) && situation.tick % longest_pause == 0)) {
      request.pause = quarry.at != request.quarry_seen ? longest_pause : 2 * request.pause;
      request.pause_until = situation.tick + request.pause;
      situation.ask(unit, Need::new_route, false);
    }
  } else if (!request.is_lost && (has_drifted(unit, quarry) || unit.route.steps() == 0 ||
                                  situation.resting_at(unit, unit.route.end()) != nobody)) {
    situation.ask(unit, Need::new_route, unit.route.steps() <= 2);
  }
}

/// One that cannot get through to its place in a gathering stays where it touches that.
void settle_if_jammed(Situation& situation, Unit& unit) {
  constexpr int many_knots = 3;
  const Area around = unit.area().grown(2, 2, situation.ground.extent());
  const auto has_gathered = [&](UnitId id) {
    const Unit& other = situation.units[id];
    return other.errand == unit.errand && other.at == other.place;
  };
  if (unit.at != unit.place &&
      (unit.headway.defeats > 0 || unit.headway.knot_level >= many_knots) && !unit.is_shut_out() &&
      situation.places.other_than(unit.id, unit.area()) == nobody &&
      situation.traffic.standing().find(around, has_gathered) != nobody) {
    situation.claim(unit, unit.at);
    Situation::halt(unit);
  }
}

/// One that waits beside its goal takes it if its holder is not there yet.
void review_goal(Situation& situation, Unit& unit, Point goal) {
  if (!unit.place || unit.place == goal) {
    return;
  }
  const UnitId holder = situation.places.other_than(unit.id, area_on_map(situation, unit, goal));
  if (holder != nobody && unit.at == unit.place) {
    Unit& other = situation.units[holder];
    const Point place = other.place.value_or(other.at);
    if (other.traits.priority <= unit.traits.priority && other.headway.fewest_steps > 0 &&
        manhattan(place - other.at) > manhattan(goal - unit.at) + 1) {
      lose_place(situation, other);
    }
  }
  if (claim_goal(situation, unit)) {
    unit.headway = {};
    situation.start_afresh(unit);
  }
}

/// Under `repair`, a unit looks for another way when the one ahead of it is not moving on.
void review_blocking(Situation& situation, Unit& unit) {
  if (!situation.goes_round_units(unit) || unit.open_steps() == 0 || unit.is_shut_out() ||
      unit.request.is_crowded_out ||
      situation.tick < std::max(unit.request.pause_until, unit.ready_at)) {
    return;
  }
  const UnitId ahead = situation.traffic.in_the_way(unit.id, unit.route[1]);
  if (ahead == nobody || are_mates(unit, situation.units[ahead])) {
    return;
  }
  const Unit& other = situation.units[ahead];
  const bool is_slow = other.headway.was_hindered || other.traits.period > unit.traits.period;
  if ((unit.headway.was_hindered && is_slow) || other.open_steps() == 0 ||
      other.area_at(other.route[1]).overlaps(unit.area())) {
    unit.request.pause_until = situation.tick + 1 + situation.dice.below(longest_pause);
    situation.ask(unit, Need::way_round, true);
  }
}

}  // namespace

void assign_errand(Situation& situation, Unit& unit, const Errand& errand) {
  ++situation.orders;
  situation.disband(unit.party);
  const std::optional<Point> freed = unit.place;
  situation.release(unit);
  if (const Errand old = std::exchange(unit.errand, errand); freed && old.goal) {
    close_ranks(situation, *old.goal, *freed);
  }
  unit.request = {};
  unit.doors = {};
  unit.headway = {};
  situation.start_afresh(unit);
  if (errand.goal == unit.at && claim_goal(situation, unit)) {
    Situation::halt(unit);
  }
}

void rouse_chasers(Situation& situation) {
  for (Unit& unit : situation.units) {
    if (const std::optional<int> within = unit.errand.within;
        within && gap_between(unit.area(), situation.units[unit.errand.quarry].area()) <= *within) {
      assign_errand(situation, unit, {.quarry = unit.errand.quarry});
    }
  }
}

void review_errands(Situation& situation) {
  for (Unit& unit : situation.units) {
    if (unit.exists() && std::exchange(unit.is_fixed, unit.is_idle()) != unit.is_idle()) {
      situation.ground.set_barred(unit.area(), unit.is_fixed);
    }
  }
  const std::size_t changes = situation.ground.hopeful().changes().count();
  for (Unit& unit : situation.free_units()) {
    if (const std::optional<Point> goal = unit.errand.goal) {
      unit.errand.gathers ? settle_if_jammed(situation, unit) : review_goal(situation, unit, *goal);
    } else {
      review_chase(situation, unit);
    }
    if (unit.request.hopeless_at.value_or(changes) != changes) {
      unit.request.hopeless_at = changes;
      situation.ask(unit, Need::new_route, false);
    }
    review_blocking(situation, unit);
  }
}

bool claim_goal(Situation& situation, Unit& unit) {
  const Point goal = unit.errand.goal.value_or(unit.at);
  const Area area = area_on_map(situation, unit, goal);
  const auto has_right = [&](UnitId id) {
    const Unit& other = situation.units[id];
    return id != unit.id && other.place == other.errand.goal &&
           (unit.errand.gathers || !other.errand.gathers);
  };
  const auto is_idle = [&](UnitId other) { return situation.units[other].is_idle(); };
  if (situation.places.find(area, has_right) != nobody ||
      situation.traffic.standing().find(area, is_idle) != nobody) {
    return false;
  }
  for (UnitId other = situation.places.other_than(unit.id, area); other != nobody;
       other = situation.places.other_than(unit.id, area)) {
    lose_place(situation, situation.units[other]);
  }
  situation.claim(unit, goal);
  return true;
}

bool are_mates(const Unit& one, const Unit& other) {
  return one.place && other.place && one.errand == other.errand && one.traits.size == 1 &&
         other.traits.size == 1 && other.is_free() &&
         (one.errand.gathers || one.traits.priority == other.traits.priority);
}

void trade_places(Situation& situation) {
  for (Unit& first : situation.free_units()) {
    for (Unit* unit = &first; unit->open_steps() > 0;) {
      const UnitId ahead = situation.traffic.standing_on(unit->route[1]);
      Unit& mate = situation.units[ahead == nobody ? unit->id : ahead];
      if (!mate.is_resting() || mate.place != mate.at || !are_mates(*unit, mate)) {
        break;
      }
      const Point far_place = unit->route.end();
      situation.release(mate);
      situation.claim(*unit, mate.at);
      situation.claim(mate, far_place);
      std::swap(unit->route, mate.route);
      std::swap(unit->doors, mate.doors);
      mate.route.drop_first(1);
      unit->route.prepend(unit->at);
      mate.headway = {.age = unit->headway.age};
      ++unit->epoch;
      ++mate.epoch;
      unit = &mate;
    }
  }
}

}  // namespace gridpath::world
