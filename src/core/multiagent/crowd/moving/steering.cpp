#include "multiagent/crowd/moving/steering.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "multiagent/crowd/moving/progress.hpp"
#include "support/sort.hpp"

namespace gridpath::multiagent {
namespace {

/// Waiting is rated this much dearer for each tick without progress, so a unit finally goes round.
constexpr double impatience = 0.3;
/// Waiting for a closed door is rated at this cost, so only a step that is no detour is preferred.
constexpr double loss_in_a_queue = 1e-4;
/// This share of a step is enough to decide between moves that are otherwise equally good.
constexpr double slight_loss = 0.06;
/// A unit without a route does not step onto a cell that is this many times as dear as its own.
constexpr double too_dear_factor = 2;
/// Closed cells within this distance of each other count as one door.
constexpr int door_width = 4;

/// A one-way step off a route is rated as this many steps, since the way back is not known.
constexpr double long_way_round = 16;

/// Returns the least cost to the window's exit by a step from the unit's cell that gets nearer to
/// it.
double best_way_on(const Unit& unit, const CostWindow& window, auto cost_by) {
  const double here = window.cost_from(unit.at);
  double best = wall;
  unit.moves.for_each_neighbour(unit.at, Flow::from, [&](Point to) {
    best = window.cost_from(to) < here ? std::min(best, cost_by(to)) : best;
  });
  return best < wall ? best : here;
}

bool wait_for_one_door(const Unit& one, const Unit& other) {
  return one.is_shut_out() && other.is_shut_out() &&
         longer_side(one.route[one.open_steps() + 1] - other.route[other.open_steps() + 1]) <=
             door_width;
}

/// True if the unit is marching with a group, and has not been held up for long. It then waits its
/// turn, since pushing ahead or going round would only lead it or another over worse ground.
bool is_marching(const Unit& unit) {
  constexpr int patience = 8;
  return unit.order.gathers && unit.progress.stall < patience && unit.has_set_off();
}

bool follows_in_file(const Unit& unit, const Unit& other) {
  return is_marching(unit) && unit.order == other.order && other.open_steps() > 1 &&
         other.route.next() != unit.at;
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
  if (crowd_->pace == Pace::terrain) {
    time_next_moves();
  }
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

/// Sets when each unit is ready for the step that it wants to take next.
void Steering::time_next_moves() {
  for (Unit& unit : crowd_->units) {
    if (unit.exists() && !unit.is_idle()) {
      const Point to = unit.group == no_group ? next_cell(unit) : unit.route.next();
      const double ticks =
          to != unit.at && unit.moves.allows(unit.at, to) ? crowd_->duration_of(unit, to) : 0;
      unit.period = std::max<Tick>(unit.traits.period, static_cast<Tick>(std::ceil(ticks)));
      unit.ready_at = unit.ready_for(ticks);
    }
  }
}

bool Steering::has_time_for(UnitId id, Point to) const {
  return crowd_->pace == Pace::steps ||
         crowd_->tick >= unit_of(id).ready_for(crowd_->duration_of(unit_of(id), to));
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
    sort_range(ranking_, {}, key_of);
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
      turns_.emplace_back((comes_last ? std::int64_t{1} << 62 : 0) -
                              (unit.traits.priority * (std::int64_t{1} << 30)) - right_of_way(unit),
                          unit.id);
    }
  }
  sort_range(turns_);
  for (const auto& [rank, unit] : turns_) {
    pibt_.decide(unit);
  }
}

/// Returns a number below 2^30. Of two units with one priority, the higher goes first. That is the
/// one that has been under way for longer, but in flowing traffic the one that is nearer its goal,
/// since it soon makes room.
std::int64_t Steering::right_of_way(const Unit& unit) const {
  constexpr std::int64_t middle = 1 << 29;
  if (!crowd_->is_flowing()) {
    return is_overdue(unit) ? middle + 1 : std::min(unit.progress.age, middle);
  }
  return !is_queueing(*crowd_, unit) ? middle + unit.progress.stall
                                     : middle - static_cast<std::int64_t>(unit.route.steps());
}

bool Steering::may_back_out(UnitId id) const {
  // In flowing traffic, pushing the other unit along the corridor is mostly quicker.
  constexpr int patience = 30;
  return !crowd_->is_flowing() || unit_of(id).progress.stall >= patience;
}

double Steering::penalty_for_staying_in_way() const {
  return crowd_->is_flowing() ? slight_loss : Preferences::penalty_for_staying_in_way();
}

/// Makes the route of a unit that follows no joint plan begin at the cell to which it has moved.
void Steering::follow(Unit& unit, Point to) {
  const CostWindow* const window = guidance_->window_of(unit.id);
  if (unit.request.needs_route || unit.has_given_up()) {
    unit.route.reset(to);
  } else if (window != nullptr && to != unit.route.next() && window->cost_from(to) < wall) {
    window->lead(unit.route, to);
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

void Steering::carry_out(Unit& unit) {
  const Point to = crowd_->traffic.next(unit.id);
  const bool had_its_turn = may_move(unit.id);
  unit.progress.was_hindered =
      had_its_turn ? to != preferred_cell(unit.id) : unit.progress.was_hindered;
  if (to != unit.at) {
    // What is left of the tick counts towards the next move, unless the unit has had to wait.
    const double end = unit.moved_until + crowd_->duration_of(unit, to);
    const auto now = static_cast<double>(crowd_->tick);
    unit.moved_until = end > now + 1e-7 ? end : now + 1;
    unit.ready_at = crowd_->tick + unit.traits.period;
    unit.at = to;
    if (unit.group != no_group) {
      return;
    }
    follow(unit, to);
  }
  if (had_its_turn) {
    note_progress(*crowd_, unit);
  }
}

bool Steering::may_move(UnitId unit) const {
  return crowd_->tick >= unit_of(unit).ready_at && unit_of(unit).is_free();
}

Point Steering::preferred_cell(UnitId id) const {
  return may_move(id) ? next_cell(unit_of(id)) : unit_of(id).at;
}

/// True if the unit has yet to take its first step, although it got its order some ticks ago. It
/// then takes any step, so that a player sees it obey.
bool Steering::is_overdue(const Unit& unit) const {
  const Tick waited = crowd_->tick - unit.ordered_at;
  return waited >= 2 && waited <= 6 && !unit.has_set_off() && unit.period == 1 && unit.order.goal &&
         !crowd_->is_flowing() && !crowd_->avoids_pushing && !unit.is_shut_out();
}

Point Steering::next_cell(const Unit& unit) const {
  if (unit.request.needs_route) {
    return straight_ahead(unit);
  }
  return unit.open_steps() > 0 && unit.moves.allows(unit.at, unit.route[1]) ? unit.route[1]
                                                                            : unit.at;
}

/// Returns the next cell of a unit without a route: the one nearest its target as the crow flies.
Point Steering::straight_ahead(const Unit& unit) const {
  const MoveGraph& graph = unit.moves.graph();
  const Point aim = unit.is_chaser() ? unit_of(unit.order.quarry).at : unit.destination();
  const auto distance = [&](Point cell) { return graph.lattice().squared_distance(cell, aim); };
  const auto is_too_dear = [&](Point to) {
    return graph.has_costs() &&
           route_step_cost(graph, unit.at, to) >=
               too_dear_factor * level_step_cost(graph, unit.at) *
                   (graph.is_regular() ? graph.exact_length_of(direction_of(to - unit.at)) : 1);
  };
  Point best = unit.at;
  const bool must_move = is_overdue(unit) && aim != unit.at;
  double least = must_move ? wall : distance(unit.at);
  unit.moves.for_each_neighbour(unit.at, Flow::from, [&](Point to) {
    if (distance(to) < least && (must_move || !is_too_dear(to)) &&
        unit.moves.is_reversible(unit.at, to)) {
      least = distance(to);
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
  if (!is_pushed && !is_overdue(unit) &&
      (is_resigned || unit.request.needs_route || crowd_->goes_round_units(unit))) {
    candidates.add(first, 0);
    return candidates;
  }
  return all_candidates(unit, first, is_pushed);
}

/// Rates waiting and every step of the unit, of which the one to `first` loses nothing.
Candidates Steering::all_candidates(const Unit& unit, Point first, bool is_pushed) const {
  const MoveGraph& graph = unit.moves.graph();
  const double own_cost = level_step_cost(graph, unit.at);
  Candidates candidates;
  candidates.add(unit.at, loss_of_waiting(unit));
  const CostWindow* const window = guidance_->window_of(unit.id);
  const auto cost_by = [&](Point to) {
    return window->cost_from(to) +
           (route_step_cost(graph, unit.at, to) *
            crowd_->flows->factor(graph.extent().index_of(to), direction_of(to - unit.at)));
  };
  const double best = window == nullptr ? 0 : best_way_on(unit, *window, cost_by);
  std::optional<RouteBends> bends;
  const auto loss_of = [&](Point to) {
    if (window == nullptr || window->cost_from(to) == wall) {
      return (bends ? *bends : bends.emplace(unit, unit.route)).toward(to).loss;
    }
    // A step that gets no nearer wastes a tick, however cheap the traffic makes it look.
    const bool is_nearer = window->cost_from(to) < window->cost_from(unit.at);
    return std::max(cost_by(to) - best, is_nearer ? loss_in_a_queue : (1 + slight_loss) * own_cost);
  };
  unit.moves.for_each_neighbour(unit.at, Flow::from, [&](Point to) {
    if (!has_time_for(unit.id, to)) {
      return;
    }
    if (const double loss = to == first ? 0 : loss_of(to); loss < wall) {
      candidates.add(to, loss);
    } else if (is_pushed && crowd_->map.has_way_back(unit.body(), unit.at, to)) {
      candidates.add(to, long_way_round * own_cost);
    }
  });
  return candidates;
}

double Steering::loss_of_waiting(const Unit& unit) const {
  const double own_cost = level_step_cost(unit.moves.graph(), unit.at);
  if (unit.is_shut_out()) {
    return loss_in_a_queue;
  }
  if (is_overdue(unit)) {
    return long_way_round * own_cost;
  }
  if (crowd_->is_flowing()) {
    return 2 * own_cost;
  }
  return is_marching(unit) ? 1 : 1 + (impatience * own_cost * unit.progress.stall);
}

bool Steering::leads(UnitId unit, Point from, Point to) const {
  if (const CostWindow* const window = guidance_->window_of(unit);
      window != nullptr && crowd_->is_flowing()) {
    return window->cost_from(to) < window->cost_from(from);
  }
  const Route& route = unit_of(unit).route;
  return (route.steps() > 0 && route[0] == from && route[1] == to) ||
         (route.steps() > 1 && route[1] == from && route[2] == to);
}

bool Steering::may_push(UnitId id, UnitId other_id) const {
  const Unit& unit = unit_of(id);
  return !crowd_->goes_round_units(unit) && !follows_in_file(unit, unit_of(other_id)) &&
         (!unit.request.needs_route || is_overdue(unit)) && !unit.request.is_crowded_out &&
         unit.progress.verdict == JamVerdict::none && !unit.is_resting() &&
         !has_waited_long(unit) && !wait_for_one_door(unit, unit_of(other_id));
}

}  // namespace gridpath::multiagent
