#include "multiagent/crowd/moving/progress.hpp"

#include <algorithm>

namespace gridpath::multiagent {
namespace {

constexpr int stall_to_push = 5;
constexpr int stall_to_avoid_resting = 9;
constexpr int stall_in_jam = 12;
constexpr int stall_in_traffic = 500;
constexpr Tick ticks_pushing = 32;
constexpr Tick ticks_avoiding = 48;
/// A unit asks for a better route once its steps off the route, times this, exceed the steps left.
constexpr std::size_t steps_per_step_aside = 16;

void note_rest(const CrowdState& crowd, Progress& progress) {
  if (std::exchange(progress.fewest_steps, 0) > 0) {
    progress.gained_at = crowd.tick;
  }
  progress.age = 0;
  progress.steps_aside = 0;
  progress.verdict = JamVerdict::none;
  // The count of stalled ticks falls slowly at rest, or two units that keep pushing each other off
  // their goals would go unnoticed.
  progress.stall = std::min(progress.stall, 2 * stall_in_jam);
  progress.stall -= progress.stall > 0 && crowd.tick % 4 == 0 ? 1 : 0;
}

void note_stall(const CrowdState& crowd, Unit& unit) {
  Progress& progress = unit.progress;
  progress.stall = std::min(progress.stall + 1, 1000);
  if (progress.verdict == JamVerdict::jammed && progress.failures < most_failures &&
      crowd.tick >= progress.next_jam_search_at) {
    // The unit may push again, since the jam may have shifted since the search for it failed.
    progress.verdict = JamVerdict::none;
    progress.stall = 0;
  }
  if (is_queueing(crowd, unit)) {
    return;
  }
  // Two units that go round each other may change sides for ever, although neither has to wait.
  const bool goes_in_circles = progress.stall >= stall_in_jam && crowd.goes_round_units(unit);
  if ((!progress.was_hindered && !goes_in_circles) || progress.verdict != JamVerdict::none) {
    return;
  }
  if (progress.stall >= stall_to_push) {
    if (crowd.goes_round_units(unit)) {
      crowd.ask(unit, RouteNeed::better_route, true);
    }
    progress.pushes_until = crowd.tick + (ticks_pushing * unit.period);
  }
  if (progress.stall >= stall_to_avoid_resting &&
      !std::exchange(progress.has_avoided_resting, true)) {
    progress.avoids_resting_until = crowd.tick + (ticks_avoiding * unit.period);
    crowd.ask(unit, RouteNeed::new_route, false);
  }
}

constexpr std::size_t steps_in_sight = 40;
constexpr std::size_t steps_to_rejoin = 3;

int slot_of(Point step) { return (3 * step.y) + step.x + 4; }

}  // namespace

void note_progress(const CrowdState& crowd, Unit& unit) {
  Progress& progress = unit.progress;
  if (unit.is_resting()) {
    note_rest(crowd, progress);
    return;
  }
  ++progress.age;
  if (unit.request.needs_route) {
    return;
  }
  if (unit.route.steps() < progress.fewest_steps) {
    progress.fewest_steps = unit.route.steps();
    progress.gained_at = crowd.tick;
    progress.stall = 0;
    progress.verdict = JamVerdict::none;
  } else if (!unit.is_shut_out() && !unit.request.is_crowded_out) {
    note_stall(crowd, unit);
  }
  if (unit.route.steps() > 2 && progress.steps_aside * steps_per_step_aside > unit.route.steps()) {
    progress.steps_aside = 0;
    crowd.ask(unit, RouteNeed::better_route, false);
  }
}

bool is_queueing(const CrowdState& crowd, const Unit& unit) {
  // A queue that moves takes about a tick for each unit, so a small crowd has no long ones.
  const auto longest_queue = static_cast<int>(crowd.units.size());
  return crowd.is_flowing() && unit.progress.stall < std::min(stall_in_traffic, longest_queue);
}

bool is_stalled(const Unit& unit) { return unit.progress.stall >= stall_to_push; }

bool is_long_stalled(const Unit& unit) { return unit.progress.stall >= 2 * stall_in_jam; }

bool is_in_jam(const Unit& unit) {
  return unit.is_free() && unit.progress.stall >= stall_in_jam && unit.progress.was_hindered &&
         unit.route.steps() > 0 && !unit.is_shut_out() && !unit.request.is_crowded_out;
}

RouteBends::RouteBends(const Unit& unit, const Route& route) : unit_(&unit), route_(&route) {
  const std::size_t most = unit.moves.graph().is_regular() ? steps_in_sight : 0;
  for (std::size_t index = std::min(route.steps(), most); index > 0; --index) {
    first_of_[slot_of(route[index] - route[index - 1])] = index;
  }
}

Bend RouteBends::toward(Point to) const {
  const Bend direct = rejoining(to);
  const Point shift = to - (*route_)[0];
  if (first_of_[slot_of(sign(shift))] <= 1) {
    return direct;
  }
  const Bend alongside = beside(shift);
  return alongside.loss < direct.loss ? alongside : direct;
}

Bend RouteBends::rejoining(Point to) const {
  const Route& route = *route_;
  const double out = cost(route[0], to);
  Bend best{unit_->open_door_moves.is_reversible(route[0], to) ? out + cost(to, route[0]) : wall};
  double saved = 0;
  for (std::size_t index = 1; index <= std::min(route.steps(), steps_to_rejoin); ++index) {
    saved += cost(route[index - 1], route[index]);
    if (unit_->moves.allows(to, route[index])) {
      if (const double loss = out + cost(to, route[index]) - saved; loss <= best.loss + 1e-9) {
        best = {loss, index};
      }
    }
  }
  return best;
}

Bend RouteBends::beside(Point shift) const {
  const Route& route = *route_;
  const std::size_t joint = first_of_[slot_of(shift)];
  double loss = cost(route[0], route[0] + shift) - cost(route[joint - 1], route[joint]);
  for (std::size_t index = 1; index < joint; ++index) {
    const Point from = route[index - 1];
    const Point to = route[index];
    if (!unit_->moves.allows(from + shift, to + shift)) {
      return {wall};
    }
    loss += cost(from + shift, to + shift) - cost(from, to);
  }
  return {loss, joint, true};
}

double follow_step(const Unit& unit, Route& route, Point to) {
  if (route.steps() > 0 && route[1] == to) {
    route.drop_first(1);
    return 0;
  }
  const Point shift = to - route[0];
  const Bend bend = RouteBends(unit, route).toward(to);
  if (bend.loss == wall) {
    route.reset(to);
  } else if (bend.runs_beside) {
    for (std::size_t index = bend.joint - 1; index > 0; --index) {
      route.set(index, route[index - 1] + shift);
    }
    route.drop_first(1);
  } else {
    route.drop_first(bend.joint);
    if (route[0] != to) {
      route.prepend(to);
    }
  }
  return bend.loss;
}

}  // namespace gridpath::multiagent
