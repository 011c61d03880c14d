#include "multiagent/crowd/steering.hpp"

#include <algorithm>
#include <tuple>

#include "multiagent/crowd/headway.hpp"
#include "multiagent/crowd/sidesteps.hpp"

namespace gridpath::world {
namespace {

/// What each tick without headway adds to the loss by waiting, so that a unit goes round in the
/// end.
constexpr double impatience = 0.3;
/// Before a closed door, only a step that loses nothing is better than waiting.
constexpr double loss_in_a_queue = 1e-4;
/// A unit that has no route does not walk onto ground that is so many times as dear.
constexpr double forbidding = 16;
/// Cells so near each other are taken for one door.
constexpr int door_width = 4;

bool wait_for_one_door(const Unit& one, const Unit& other) {
  return one.is_shut_out() && other.is_shut_out() &&
         longer_side(one.route[one.open_steps() + 1] - other.route[other.open_steps() + 1]) <=
             door_width;
}

bool has_waited_long(const Unit& unit) {
  constexpr Tick long_wait = 8;
  return unit.is_shut_out() &&
         (unit.doors.waited > long_wait || unit.doors.patience > DoorMemory().patience);
}

/// For a member of a party that counts on doors. Its patience doubles when it runs out.
bool waits_at_door(Unit& unit) {
  DoorMemory& doors = unit.doors;
  if (!doors.is_committed || unit.footing.allows(unit.at, unit.route.next())) {
    doors.waited = 0;
    return false;
  }
  if (++doors.waited > doors.patience) {
    doors = {.patience = 2 * doors.patience};
  }
  return doors.is_committed;
}

}  // namespace

std::size_t Steering::move_all(Party waiting) {
  ranking_.reserve(situation_->units.capacity());
  decide_parties(waiting);
  decide_others();
  const std::size_t moved = situation_->traffic.move_count();
  for (Unit& unit : situation_->units) {
    if (unit.exists() && !unit.is_idle()) {
      carry_out(unit);
    }
  }
  situation_->traffic.advance();
  for (; !failed_.empty(); failed_.pop_back()) {
    situation_->disband(failed_.back());
  }
  return moved;
}

void Steering::decide_parties(Party waiting) {
  ranking_.clear();
  for (const Unit& unit : situation_->units) {
    if (unit.party != no_party) {
      unit.party == waiting ? situation_->traffic.stay(unit.id) : ranking_.push_back(unit.id);
    }
  }
  const auto key_of = [this](UnitId unit) { return std::pair(unit_of(unit).party, unit); };
  if (!std::ranges::is_sorted(ranking_, {}, key_of)) {
    std::ranges::sort(ranking_, {}, key_of);
  }
  failed_.reserve(situation_->units.capacity());
  for (auto first = ranking_.begin(); first != ranking_.end();) {
    const auto end = std::find_if(first, ranking_.end(), [&](UnitId unit) {
      return unit_of(unit).party != unit_of(*first).party;
    });
    decide_party({first, end});
    first = end;
  }
}

/// All take their next cells, or none does.
void Steering::decide_party(std::span<const UnitId> members) {
  Traffic& traffic = situation_->traffic;
  const auto next_of = [this](UnitId unit) { return unit_of(unit).route.next(); };
  const auto waits = [&](UnitId unit) { return next_of(unit) == unit_of(unit).at; };
  const auto takes_next = [&](UnitId unit) {
    const bool is_free = waits(unit) || (footing_of(unit).allows(unit_of(unit).at, next_of(unit)) &&
                                         traffic.is_clear(unit, next_of(unit)));
    waits(unit) || !is_free ? traffic.stay(unit) : traffic.move(unit, next_of(unit));
    return is_free;
  };
  const std::size_t before = traffic.move_count();
  const bool is_ready = std::ranges::all_of(members, [&](UnitId unit) {
    return waits(unit) ||
           (situation_->tick >= unit_of(unit).ready_at && !waits_at_door(situation_->units[unit]));
  });
  const bool goes =
      is_ready && std::ranges::all_of(members, takes_next) &&
      std::ranges::all_of(members, [&](UnitId unit) { return pushing_.make_room(unit); });
  if (!goes) {
    traffic.take_back_to(before);
  }
  for (const UnitId unit : members) {
    if (Route& route = situation_->units[unit].route; !goes) {
      traffic.stay(unit);
    } else if (route.steps() > 0) {
      route.drop_first(1);
    }
  }
  if (is_ready && !goes) {
    failed_.push_back(unit_of(members.front()).party);
  }
}

/// One that has no wish to move is left undecided, so that others can push it aside.
void Steering::decide_others() {
  turns_.clear();
  turns_.reserve(situation_->units.capacity());
  for (const Unit& unit : situation_->free_units()) {
    if (first_wish(unit.id) != unit.at) {
      const bool comes_last = unit.is_shut_out() || unit.headway.verdict != KnotVerdict::none;
      const auto age = static_cast<std::uint32_t>(std::min<Tick>(unit.headway.age, (1 << 30) - 1));
      turns_.emplace_back((comes_last ? std::int64_t{1} << 62 : 0) -
                              (unit.traits.priority * (std::int64_t{1} << 30)) - age,
                          unit.id);
    }
  }
  std::ranges::sort(turns_);
  for (const auto& [rank, unit] : turns_) {
    pushing_.decide(unit);
  }
}

void Steering::carry_out(Unit& unit) {
  const Point to = situation_->traffic.next(unit.id);
  const bool had_its_turn = may_move(unit.id);
  unit.headway.was_hindered = had_its_turn ? to != first_wish(unit.id) : unit.headway.was_hindered;
  if (std::exchange(unit.at, to) != to) {
    unit.ready_at = situation_->tick + unit.traits.period;
    if (unit.party != no_party) {
      return;
    }
    if (unit.request.is_lost || unit.request.hopeless_at) {
      unit.route.reset(to);
    } else {
      unit.headway.strays += follow_step(unit, unit.route, to) > 1e-9 ? 1 : 0;
    }
    if (unit.headway.was_hindered &&
        (unit.is_shut_out() || !unit.footing.allows(to, unit.route.next()))) {
      unit.find_shut_step();
    }
  }
  if (had_its_turn) {
    note_headway(*situation_, unit);
  }
}

bool Steering::may_move(UnitId unit) const {
  return situation_->tick >= unit_of(unit).ready_at && unit_of(unit).is_free();
}

Point Steering::first_wish(UnitId id) const {
  const Unit& unit = unit_of(id);
  if (!may_move(id)) {
    return unit.at;
  }
  if (unit.request.is_lost) {
    return straight_ahead(unit);
  }
  return unit.open_steps() > 0 && unit.footing.allows(unit.at, unit.route[1]) ? unit.route[1]
                                                                              : unit.at;
}

/// The step that gets nearest as the crow flies.
Point Steering::straight_ahead(const Unit& unit) const {
  const MoveGraph& graph = unit.footing.graph();
  const Point aim = unit.is_chaser() ? unit_of(unit.errand.quarry).at
                                     : unit.place.value_or(unit.errand.goal.value_or(unit.at));
  const CellIndex here = graph.extent().index_of(unit.at);
  Point best = unit.at;
  for (const Direction direction : unit.footing.moves(unit.at)) {
    const Point to = unit.at + step(direction);
    if (squared_length(aim - to) < squared_length(aim - best) &&
        (!graph.has_costs() ||
         graph.cost_per_length(here, direction) < forbidding * graph.cell_cost(here))) {
      best = to;
    }
  }
  return best;
}

Wishes Steering::wishes_of(UnitId id, bool is_pushed) const {
  const Unit& unit = unit_of(id);
  const Point first = first_wish(id);
  Wishes wishes;
  if (!may_move(id) || (first == unit.at && !is_pushed)) {
    return wishes;
  }
  const bool is_resigned = unit.headway.verdict != KnotVerdict::none || unit.request.is_crowded_out;
  if (!is_pushed && (is_resigned || unit.request.is_lost || situation_->goes_round_units(unit))) {
    wishes.add(first, 0);
    return wishes;
  }
  const MoveGraph& graph = unit.footing.graph();
  const double rate = graph.has_costs() ? graph.cell_cost(graph.extent().index_of(unit.at)) : 1;
  wishes.add(unit.at,
             unit.is_shut_out() ? loss_in_a_queue : 1 + (impatience * rate * unit.headway.stall));
  const Sidesteps sidesteps(unit, unit.route);
  for (const Direction direction : unit.footing.moves(unit.at)) {
    const Point to = unit.at + step(direction);
    wishes.add(to, to == first ? 0 : sidesteps.toward(direction).loss);
  }
  return wishes;
}

bool Steering::leads(UnitId unit, Point from, Point to) const {
  const Route& route = unit_of(unit).route;
  return (route.steps() > 0 && route[0] == from && route[1] == to) ||
         (route.steps() > 1 && route[1] == from && route[2] == to);
}

bool Steering::may_push(UnitId id, UnitId other_id) const {
  const Unit& unit = unit_of(id);
  return !situation_->goes_round_units(unit) && !unit.request.is_lost &&
         !unit.request.is_crowded_out && unit.headway.verdict == KnotVerdict::none &&
         !unit.is_resting() && !has_waited_long(unit) &&
         !wait_for_one_door(unit, unit_of(other_id));
}

}  // namespace gridpath::world
