#include "multiagent/crowd/moving/steering.hpp"

#include <algorithm>
#include <tuple>

#include "multiagent/crowd/moving/progress.hpp"

namespace gridpath::multiagent {
namespace {

/// Waiting is rated this much dearer for each tick without progress, so a unit finally goes round.
constexpr double impatience = 0.3;
/// Waiting for a closed door is rated at this cost, so only a step that is no detour is preferred.
constexpr double loss_in_a_queue = 1e-4;
/// A unit without a route does not step onto a cell that is this many times as dear as its own.
constexpr double too_dear_factor = 16;
/// Closed cells within this distance of each other count as one door.
constexpr int door_width = 4;

/// A one-way step off a route is rated as this many steps, since the way back is not known.
constexpr double long_way_round = 16;

/// Returns what a straight step costs on level ground like this cell.
double level_step_cost(const MoveGraph& graph, Point cell) {
  const double terrain = graph.has_costs() ? graph.cell_cost(graph.extent().index_of(cell)) : 1;
  return graph.surface() == nullptr ? terrain
                                    : graph.surface()->step_for(north, cell.y).cost(terrain, 0);
}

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

/// Counts a tick of waiting, and returns true, if a unit on a joint plan should wait at a closed
/// door. After too long a wait it returns false, and doubles the wait allowed the next time.
bool waits_at_door(Unit& unit) {
  DoorMemory& doors = unit.doors;
  if (!doors.is_committed || unit.moves.allows(unit.at, unit.route.next())) {
    doors.waited = 0;
    return false;
  }
  if (++doors.waited > doors.patience) {
    doors = {.patience = 2 * doors.patience};
  }
  return doors.is_committed;
}

}  // namespace

std::size_t Steering::move_all(GroupId waiting) {
  ranking_.reserve(crowd_->units.capacity());
  decide_groups(waiting);
  decide_others();
  const std::size_t moved = crowd_->traffic.move_count();
  for (Unit& unit : crowd_->units) {
    if (unit.exists() && !unit.is_idle()) {
      carry_out(unit);
    }
  }
  crowd_->traffic.advance();
  for (; !failed_.empty(); failed_.pop_back()) {
    crowd_->disband(failed_.back());
  }
  return moved;
}

void Steering::decide_groups(GroupId waiting) {
  ranking_.clear();
  for (const Unit& unit : crowd_->units) {
    if (unit.group != no_group) {
      unit.group == waiting ? crowd_->traffic.stay(unit.id) : ranking_.push_back(unit.id);
    }
  }
  const auto key_of = [this](UnitId unit) { return std::pair(unit_of(unit).group, unit); };
  if (!std::ranges::is_sorted(ranking_, {}, key_of)) {
    std::ranges::sort(ranking_, {}, key_of);
  }
  failed_.reserve(crowd_->units.capacity());
  for (auto first = ranking_.begin(); first != ranking_.end();) {
    const auto end = std::find_if(first, ranking_.end(), [&](UnitId unit) {
      return unit_of(unit).group != unit_of(*first).group;
    });
    decide_group({first, end});
    first = end;
  }
}

/// Decides that all units that share a joint plan take their next steps, or that none does.
void Steering::decide_group(std::span<const UnitId> members) {
  Traffic& traffic = crowd_->traffic;
  const auto next_of = [this](UnitId unit) { return unit_of(unit).route.next(); };
  const auto waits = [&](UnitId unit) { return next_of(unit) == unit_of(unit).at; };
  const auto takes_next = [&](UnitId unit) {
    const bool is_free = waits(unit) || (moves_of(unit).allows(unit_of(unit).at, next_of(unit)) &&
                                         traffic.is_clear(unit, next_of(unit)));
    waits(unit) || !is_free ? traffic.stay(unit) : traffic.move(unit, next_of(unit));
    return is_free;
  };
  const std::size_t before = traffic.move_count();
  const bool is_ready = std::ranges::all_of(members, [&](UnitId unit) {
    return waits(unit) ||
           (crowd_->tick >= unit_of(unit).ready_at && !waits_at_door(crowd_->units[unit]));
  });
  const bool goes =
      is_ready && std::ranges::all_of(members, takes_next) &&
      std::ranges::all_of(members, [&](UnitId unit) { return pibt_.make_room(unit); });
  if (!goes) {
    traffic.take_back_to(before);
  }
  for (const UnitId unit : members) {
    if (Route& route = crowd_->units[unit].route; !goes) {
      traffic.stay(unit);
    } else if (route.steps() > 0) {
      route.drop_first(1);
    }
  }
  if (is_ready && !goes) {
    failed_.push_back(unit_of(members.front()).group);
  }
}

/// Decides the moves of the units that follow no joint plan, by priority and then by time under
/// way. A unit that does not want to move is left undecided, so that others can push it aside.
void Steering::decide_others() {
  turns_.clear();
  turns_.reserve(crowd_->units.capacity());
  for (const Unit& unit : crowd_->free_units()) {
    if (preferred_cell(unit.id) != unit.at) {
      const bool comes_last = unit.is_shut_out() || unit.progress.verdict != JamVerdict::none;
      const auto age = static_cast<std::uint32_t>(std::min<Tick>(unit.progress.age, (1 << 30) - 1));
      turns_.emplace_back((comes_last ? std::int64_t{1} << 62 : 0) -
                              (unit.traits.priority * (std::int64_t{1} << 30)) - age,
                          unit.id);
    }
  }
  std::ranges::sort(turns_);
  for (const auto& [rank, unit] : turns_) {
    pibt_.decide(unit);
  }
}

void Steering::carry_out(Unit& unit) {
  const Point to = crowd_->traffic.next(unit.id);
  const bool had_its_turn = may_move(unit.id);
  unit.progress.was_hindered =
      had_its_turn ? to != preferred_cell(unit.id) : unit.progress.was_hindered;
  if (std::exchange(unit.at, to) != to) {
    unit.ready_at = crowd_->tick + unit.traits.period;
    if (unit.group != no_group) {
      return;
    }
    if (unit.request.needs_route || unit.request.unreachable_at) {
      unit.route.reset(to);
    } else if (const double loss = follow_step(unit, unit.route, to); loss == wall) {
      crowd_->start_afresh(unit);
    } else {
      unit.progress.steps_aside += loss > 1e-9 ? 1 : 0;
    }
    if (unit.progress.was_hindered &&
        (unit.is_shut_out() || !unit.moves.allows(to, unit.route.next()))) {
      unit.find_shut_step();
    }
  }
  if (had_its_turn) {
    note_progress(*crowd_, unit);
  }
}

bool Steering::may_move(UnitId unit) const {
  return crowd_->tick >= unit_of(unit).ready_at && unit_of(unit).is_free();
}

Point Steering::preferred_cell(UnitId id) const {
  const Unit& unit = unit_of(id);
  if (!may_move(id)) {
    return unit.at;
  }
  if (unit.request.needs_route) {
    return straight_ahead(unit);
  }
  return unit.open_steps() > 0 && unit.moves.allows(unit.at, unit.route[1]) ? unit.route[1]
                                                                            : unit.at;
}

/// Returns the next cell of a unit without a route: the one nearest its target as the crow flies.
Point Steering::straight_ahead(const Unit& unit) const {
  const MoveGraph& graph = unit.moves.graph();
  const Point aim = unit.is_chaser() ? unit_of(unit.order.quarry).at
                                     : unit.place.value_or(unit.order.goal.value_or(unit.at));
  const Lattice& lattice = graph.lattice();
  const auto distance = [&](Point cell) {
    return lattice.squared_length(lattice.gap(lattice.position(cell), lattice.position(aim)));
  };
  const auto is_too_dear = [&](Point to) {
    return graph.has_costs() &&
           route_step_cost(graph, unit.at, to) >=
               too_dear_factor * level_step_cost(graph, unit.at) *
                   (graph.is_regular() ? graph.exact_length_of(direction_of(to - unit.at)) : 1);
  };
  Point best = unit.at;
  unit.moves.for_each_neighbour(unit.at, Flow::from, [&](Point to) {
    if (distance(to) < distance(best) && !is_too_dear(to) &&
        unit.moves.is_reversible(unit.at, to)) {
      best = to;
    }
  });
  return best;
}

Candidates Steering::candidates_of(UnitId id, bool is_pushed) const {
  const Unit& unit = unit_of(id);
  const Point first = preferred_cell(id);
  Candidates candidates;
  if (!may_move(id) || (first == unit.at && !is_pushed)) {
    return candidates;
  }
  const bool is_resigned = unit.progress.verdict != JamVerdict::none || unit.request.is_crowded_out;
  if (!is_pushed && (is_resigned || unit.request.needs_route || crowd_->goes_round_units(unit))) {
    candidates.add(first, 0);
    return candidates;
  }
  const double own_cost = level_step_cost(unit.moves.graph(), unit.at);
  candidates.add(unit.at, unit.is_shut_out() ? loss_in_a_queue
                                             : 1 + (impatience * own_cost * unit.progress.stall));
  const RouteBends bends(unit, unit.route);
  unit.moves.for_each_neighbour(unit.at, Flow::from, [&](Point to) {
    if (const double loss = to == first ? 0 : bends.toward(to).loss; loss < wall) {
      candidates.add(to, loss);
    } else if (is_pushed && crowd_->map.has_way_back(unit.traits.size, unit.at, to)) {
      candidates.add(to, long_way_round * own_cost);
    }
  });
  return candidates;
}

bool Steering::leads(UnitId unit, Point from, Point to) const {
  const Route& route = unit_of(unit).route;
  return (route.steps() > 0 && route[0] == from && route[1] == to) ||
         (route.steps() > 1 && route[1] == from && route[2] == to);
}

bool Steering::may_push(UnitId id, UnitId other_id) const {
  const Unit& unit = unit_of(id);
  return !crowd_->goes_round_units(unit) && !unit.request.needs_route &&
         !unit.request.is_crowded_out && unit.progress.verdict == JamVerdict::none &&
         !unit.is_resting() && !has_waited_long(unit) &&
         !wait_for_one_door(unit, unit_of(other_id));
}

}  // namespace gridpath::multiagent
