// These functions lead one request for a route through the stages of its search.

#include <algorithm>

#include "multiagent/crowd/moving/progress.hpp"
#include "multiagent/crowd/routing/dispatcher.hpp"
#include "multiagent/crowd/routing/orders.hpp"

namespace gridpath::multiagent {
namespace {

/// A chasing unit looks for a free cell beside the unit that it chases only within this distance.
constexpr int near_quarry = 10;
constexpr int resting_penalty = 64;

bool avoids_resting(const CrowdState& crowd, const Unit& unit) {
  return crowd.tick < unit.progress.avoids_resting_until ||
         (unit.progress.avoids_resting_until > 0 && unit.doors.is_committed);
}

/// Returns the open cell that is nearest to a goal on which the unit cannot stand, if it is close.
std::optional<Point> open_cell_near(const Unit& unit, Point goal) {
  constexpr int most_apart = 16;
  const MoveGraph& graph = unit.open_door_moves.graph();
  return graph.lattice().nearest_cell(goal, unit.at, most_apart,
                                      [&](Point cell) { return graph.open().test(cell); });
}

bool fits_on(const Unit& unit, Point cell) {
  return unit.open_door_moves.graph().open().test(cell);
}

/// True if the new route, already in `unit.route`, should replace the old one, which cost
/// `old_cost` and was blocked by a closed door if `was_shut` is true.
bool is_better(const CrowdState& crowd, const Unit& unit, double old_cost, bool was_shut) {
  if (unit.is_shut_out()) {
    return was_shut && !unit.doors.is_committed;
  }
  if (crowd.flows && !unit.doors.is_committed) {
    return true;  // The route is the cheapest under the present traffic, even if it is longer.
  }
  const bool enters_door =
      unit.route.steps() > 0 &&
      (crowd.map.has_door_in(unit.area_at(unit.route[1])) ||
       (crowd.avoids_pushing &&
        unit.moves.enters_gap(unit.at, direction_of(unit.route[1] - unit.at))));
  if (unit.doors.is_committed && unit.doors.keeps_way_round && !enters_door) {
    return false;
  }
  return (was_shut && (!unit.doors.is_committed || enters_door)) ||
         unit.route_cost() < old_cost - 1e-9;
}

}  // namespace

void Dispatcher::begin(Unit& unit) {
  trail_.reserve(crowd_->route_room);
  trail_.assign(1, unit.at);
  if (std::exchange(unit.request.tries_goal, false) && unit.order.goal) {
    try_goal_again(unit);
  } else if (unit.is_chaser() || (unit.place && fits_on(unit, *unit.place))) {
    begin_route(unit);
  } else {
    choose_place(unit);
  }
}

void Dispatcher::try_goal_again(Unit& unit) {
  const Point goal = unit.order.goal.value_or(unit.at);
  const std::optional<Point> best = fits_on(unit, goal) ? goal : open_cell_near(unit, goal);
  const Lattice& lattice = crowd_->lattice();
  if (unit.place && best &&
      lattice.squared_distance(*best, goal) >= lattice.squared_distance(unit.aim(), goal)) {
    fits_on(unit, *unit.place) ? begin_route(unit) : choose_place(unit);
  } else {
    job_.tries_goal = true;
    enter(Stage::reach, unit);
  }
}

void Dispatcher::choose_place(Unit& unit) {
  crowd_->release(unit);
  if (!fits_on(unit, unit.aim())) {
    unit.request.nearest = open_cell_near(unit, unit.order.goal.value_or(unit.at));
    unit.request.unreachable_at = crowd_->map.doors_open().openings();
    job_.tries_goal = !unit.request.nearest;
    enter(job_.tries_goal ? Stage::reach : Stage::place, unit);
  } else if (!unit.request.unreachable_at &&
             (may_leave_goal_unclaimed(*crowd_, unit) || claim_goal(*crowd_, unit))) {
    begin_route(unit);
  } else {
    enter(Stage::place, unit);
  }
}

void Dispatcher::begin_route(Unit& unit) {
  trail_.assign(1, unit.at);
  job_.start = unit.at;
  job_.extends = false;
  if (unit.is_chaser()) {
    const Unit& quarry = crowd_->units[unit.order.quarry];
    unit.request.quarry_seen = quarry.at;
    enter(crowd_->gap(unit, quarry) <= near_quarry ? Stage::careful : Stage::plain, unit);
  } else if (!job_.knows_reach && reach_.rules_out(unit, unit.destination())) {
    enter(Stage::reach, unit);
  } else if (avoids_resting(*crowd_, unit)) {
    job_.will_wait = true;
    enter(Stage::careful, unit);
  } else if (crowd_->goes_round_units(unit)) {
    const bool saw_opening = std::exchange(unit.request.saw_opening, false);
    job_.extends = job_.need == RouteNeed::new_route && unit.is_shut_out() && !saw_opening;
    job_.start = job_.extends ? unit.route[unit.open_steps()] : unit.at;
    enter(Stage::round_units, unit);
  } else {
    enter(Stage::plain, unit);
  }
}

void Dispatcher::enter(Stage stage, Unit& unit) {
  job_.stage = stage;
  const Area aim =
      unit.is_chaser() ? crowd_->units[unit.order.quarry].area() : square_at(unit.destination(), 1);
  if (stage == Stage::place) {
    places_.start(unit, job_.knows_reach);
  } else if (stage == Stage::reach) {
    reach_.start(unit, job_.tries_goal ? unit.order.goal.value_or(unit.at) : aim.first);
  } else if (stage == Stage::any_side) {
    search_.start(unit, {job_.start, RouteQuery::End::side, aim, 0, job_.will_wait});
  } else if (stage == Stage::careful) {
    start_careful(unit, aim);
  } else if (job_.sharers && !unit.is_chaser() && !crowd_->avoids_pushing && !crowd_->flows) {
    router_map(unit.traits.kind).start_shared(unit, {job_.start, aim.first}, *job_.sharers);
  } else {
    if (crowd_->flows) {  // The old route must not make its own cells dearer for the new one.
      crowd_->flows->count(unit.id, {});
    }
    router_map(unit.traits.kind).start(unit, {job_.start, aim.first}, stage == Stage::round_units);
  }
}

void Dispatcher::start_careful(Unit& unit, Area aim) {
  using End = RouteQuery::End;
  if (unit.is_chaser()) {
    search_.start(unit, {job_.start, End::free_side, aim, resting_penalty, job_.will_wait});
    if (!has_free_side(unit)) {
      enter(Stage::any_side, unit);
    }
  } else {
    search_.start(unit, {job_.start, End::cell, aim,
                         avoids_resting(*crowd_, unit) ? resting_penalty : 0, job_.will_wait});
  }
}

bool Dispatcher::has_free_side(const Unit& unit) const {
  const Unit& quarry = crowd_->units[unit.order.quarry];
  const auto may_end_at = [&](Point cell) { return search_.may_end_at(unit, cell); };
  bool is_free =
      any_point_of(quarry.area().grown(unit.traits.size, 1, crowd_->map.extent()), may_end_at);
  unit.open_door_moves.graph().for_each_extra_neighbour(
      quarry.at, [&](Point cell) { is_free = is_free || may_end_at(cell); });
  return is_free;
}

/// Runs the current route request's searches while the budget lasts. Returns true once they end.
bool Dispatcher::advance_job(TickBudget& budget) {
  while (job_.stage != Stage::done) {
    const Status status = advance_stage(budget);
    if (status == Status::searching) {
      return false;
    }
    Unit& unit = crowd_->units[job_.unit];
    status == Status::found ? succeed(unit) : fail(unit);
  }
  return true;
}

Status Dispatcher::advance_stage(TickBudget& budget) {
  if (uses_router()) {
    return router_map(crowd_->units[job_.unit].traits.kind).advance(budget);
  }
  if (job_.stage == Stage::place) {
    return places_.advance(budget);
  }
  return job_.stage == Stage::reach ? reach_.advance(budget) : search_.advance(budget);
}

void Dispatcher::succeed(Unit& unit) {
  if (job_.stage == Stage::place) {
    crowd_->claim(unit, places_.place());
    begin_route(unit);
    return;
  }
  if (job_.stage == Stage::reach) {
    note_reachable(unit);
    return;
  }
  if (uses_router()) {
    router_map(unit.traits.kind).write(new_route_);
  } else {
    new_route_.reset(search_.end());
    search_.prepend_to(new_route_);
  }
  unit.request.is_crowded_out = job_.stage == Stage::any_side;
  job_.stage = Stage::done;
  if (fit_new_route(unit)) {
    adopt_new_route(unit);
  } else {
    crowd_->ask(unit, job_.need, job_.is_urgent);
  }
}

void Dispatcher::fail(Unit& unit) {
  const Stage failed = std::exchange(job_.stage, Stage::done);
  if (failed == Stage::round_units) {
    if (job_.need != RouteNeed::way_round) {  // The units may be gone when this one gets there.
      enter(Stage::plain, unit);
    }
  } else if (failed == Stage::plain) {
    fail_without_doors(unit);
  } else if (failed == Stage::reach) {
    note_unreachable(unit);
  } else if (failed == Stage::careful && unit.is_chaser()) {
    enter(Stage::any_side, unit);
  } else if (failed == Stage::careful && !job_.knows_reach) {
    enter(Stage::reach, unit);
  } else if (failed == Stage::place && !(job_.knows_reach && unit.request.nearest)) {
    job_.tries_goal = !job_.knows_reach;
    job_.knows_reach ? aim_near_goal(unit) : enter(Stage::reach, unit);
  } else {
    give_up(unit);
  }
}

void Dispatcher::fail_without_doors(Unit& unit) {
  // A unit that has not yet reached the closed door on its route may as well go on.
  const bool can_go_on = unit.is_shut_out() && unit.open_steps() > 0 && !unit.is_chaser() &&
                         !unit.is_walled_off() && unit.route.end() == unit.destination();
  const bool is_content =
      job_.need == RouteNeed::better_route && (!unit.is_shut_out() || unit.doors.is_committed);
  if (!is_content && !can_go_on) {
    job_.will_wait = !unit.is_chaser();
    enter(unit.is_chaser() || job_.knows_reach ? Stage::careful : Stage::reach, unit);
  }
}

void Dispatcher::note_reachable(Unit& unit) {
  job_.knows_reach = true;
  if (std::exchange(job_.tries_goal, false)) {
    unit.request.nearest.reset();
    unit.request.unreachable_at.reset();
    unit.request.needs_route = unit.request.needs_route || unit.route.steps() == 0;
    unit.progress = {};
    job_.knows_reach = false;
    crowd_->release(unit);
    if (claim_goal(*crowd_, unit)) {
      begin_route(unit);
    } else {
      job_.knows_reach = true;
      enter(Stage::place, unit);
    }
  } else {
    enter(Stage::careful, unit);
  }
}

void Dispatcher::note_unreachable(Unit& unit) {
  const Point goal = unit.order.goal.value_or(unit.at);
  job_.knows_reach = true;
  job_.tries_goal = false;
  // Units that gather round a goal may stop outside a ring of idle units, and still arrive.
  if (reach_.contains(goal) ||
      (unit.order.gathers && fits_on(unit, goal) && crowd_->map.doors_open().has_bars())) {
    crowd_->release(unit);
    unit.request.nearest.reset();
    unit.request.unreachable_at.reset();
    enter(Stage::place, unit);
  } else {
    aim_near_goal(unit);
  }
}

/// Sends the unit to the reachable cell that is nearest to its goal, or to a vacant one beside
/// that.
void Dispatcher::aim_near_goal(Unit& unit) {
  const Point nearest = reach_.nearest(unit.at);
  unit.request.unreachable_at = reach_.openings();
  if (std::exchange(unit.request.nearest, nearest) == nearest && unit.place &&
      reach_.contains(*unit.place)) {
    begin_route(unit);
  } else {
    crowd_->release(unit);
    enter(Stage::place, unit);
  }
}

void Dispatcher::give_up(Unit& unit) {
  crowd_->release(unit);
  if (!unit.is_chaser() && reach_.is_outdated()) {
    reach_.forget();
    unit.request.nearest.reset();
    unit.request.unreachable_at.reset();
    crowd_->start_afresh(unit);
  } else {
    CrowdState::halt(unit);
    unit.request.unreachable_at = crowd_->map.doors_open().openings();
  }
}

/// Makes the new route lead from where the unit is now to where it should stop. Returns false if
/// the unit's route no longer passes the cell from which the search began.
bool Dispatcher::fit_new_route(const Unit& unit) {
  if (unit.is_chaser()) {
    const Area quarry =
        square_at(unit.request.quarry_seen, crowd_->units[unit.order.quarry].traits.size);
    std::size_t steps = new_route_.steps();
    while (steps > 0 && unit.area_at(new_route_[steps]).overlaps(quarry)) {
      --steps;
    }
    new_route_.keep_steps(steps);
  }
  if (!job_.extends) {
    return std::ranges::all_of(std::span(trail_).subspan(1), [&](Point cell) {
      return follow_step(unit, new_route_, cell) < wall;
    });
  }
  std::size_t joint = 0;
  while (joint <= unit.route.steps() && unit.route[joint] != job_.start) {
    ++joint;
  }
  if (joint > unit.route.steps()) {
    return false;
  }
  while (joint > 0) {
    new_route_.prepend(unit.route[--joint]);
  }
  return true;
}

void Dispatcher::adopt_new_route(Unit& unit) {
  crowd_->make_room_for_route(new_route_.steps());
  new_route_.reserve(crowd_->route_room);
  const bool is_optional = job_.need == RouteNeed::better_route && !unit.request.needs_route;
  const double old_cost = is_optional ? unit.route_cost() : 0;
  const std::size_t old_steps = unit.route.steps();
  const std::size_t old_shut = unit.doors.shut_steps;
  std::swap(unit.route, new_route_);
  unit.find_shut_step();
  if (is_optional && !is_better(*crowd_, unit, old_cost, old_shut > 0)) {
    std::swap(unit.route, new_route_);
    unit.doors.shut_steps = old_shut;
    return;
  }
  // A forced longer route must not count as lost progress, so `fewest_steps` grows by as much.
  if ((job_.need == RouteNeed::new_route || crowd_->flows) && !unit.request.needs_route &&
      unit.route.steps() > old_steps && unit.progress.fewest_steps <= old_steps) {
    unit.progress.fewest_steps += unit.route.steps() - old_steps;
  }
  if (job_.need == RouteNeed::way_round && is_long_stalled(unit) && crowd_->map.has_doors()) {
    unit.doors.is_committed = unit.doors.keeps_way_round = true;
  }
  unit.doors.is_committed =
      unit.doors.is_committed || (avoids_resting(*crowd_, unit) && unit.is_shut_out());
  unit.progress.steps_aside = trail_.size() / 2;
  unit.progress.tried_detour_at.reset();
  unit.request.needs_route = false;
  unit.request.routed_at = crowd_->tick;
  if (unit.is_chaser()) {
    unit.request.unreachable_at.reset();
  }
  ++unit.routes;
  if (unit.is_walled_off()) {  // A wall was built during the search.
    crowd_->ask(unit, RouteNeed::new_route, true);
  }
  if (crowd_->flows) {
    crowd_->flows->count(unit.id, unit.route.last_first());
  }
}

}  // namespace gridpath::multiagent
