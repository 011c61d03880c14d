#include "multiagent/crowd/routing/dispatcher.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "multiagent/crowd/moving/progress.hpp"
#include "multiagent/crowd/routing/orders.hpp"

namespace gridpath::multiagent {
namespace {

/// Requests that are not urgent get about this many expansions in a tick, so that a door which
/// concerns hundreds of units causes no long tick. Starting a search counts as a few expansions.
constexpr std::uint64_t background_expansions = 1500;
constexpr std::uint64_t expansions_to_start = 10;
/// A chasing unit looks for a free cell beside the unit that it chases only within this distance.
constexpr int near_quarry = 10;
constexpr int resting_penalty = 64;

bool avoids_resting(const CrowdState& crowd, const Unit& unit) {
  return crowd.tick < unit.progress.avoids_resting_until ||
         (unit.progress.avoids_resting_until > 0 && unit.doors.is_committed);
}

/// True if the new route, already in `unit.route`, should replace the old one, which cost
/// `old_cost` and was blocked by a closed door if `was_shut` is true.
bool is_better(const CrowdState& crowd, const Unit& unit, double old_cost, bool was_shut) {
  if (unit.is_shut_out()) {
    return was_shut && !unit.doors.is_committed;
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

void Dispatcher::serve(TickBudget& budget) {
  if (job_.stage != Stage::done && job_.epoch != crowd_->units[job_.unit].epoch) {
    job_.stage = Stage::done;
  }
  sort_requests();
  if (job_.stage != Stage::done && !queue_.empty() && outranks_job(crowd_->units[queue_.front()])) {
    abandon();
  }
  std::uint64_t background = 0;
  for (std::size_t index = 0; advance_job(budget) && index < queue_.size(); ++index) {
    Unit& unit = crowd_->units[queue_[index]];
    if (budget.is_spent() || (!unit.request.is_urgent && background > background_expansions)) {
      return;
    }
    const std::uint64_t before = budget.spent();
    begin(unit);
    if (!advance_job(budget)) {
      return;
    }
    background += job_.is_urgent ? 0 : expansions_to_start + budget.spent() - before;
  }
}

void Dispatcher::sort_requests() {
  queue_.clear();
  queue_.reserve(crowd_->units.capacity());
  for (const Unit& unit : crowd_->free_units()) {
    if (unit.request.need != RouteNeed::none) {
      queue_.push_back(unit.id);
    }
  }
  std::ranges::sort(queue_, {}, [this](UnitId id) {
    const Unit& unit = crowd_->units[id];
    const Request& request = unit.request;
    return std::tuple(!request.is_urgent, !request.needs_route,
                      request.is_urgent ? -std::int64_t{unit.traits.priority} : 0, request.since,
                      manhattan(unit.order.goal.value_or(unit.at) - unit.at), id);
  });
}

bool Dispatcher::outranks_job(const Unit& unit) const {
  return unit.request.needs_route && unit.id != job_.unit &&
         (job_.need == RouteNeed::better_route ||
          unit.traits.priority > crowd_->units[job_.unit].traits.priority);
}

void Dispatcher::abandon() {
  if (std::exchange(job_.stage, Stage::done) != Stage::done &&
      job_.epoch == crowd_->units[job_.unit].epoch) {
    crowd_->ask(crowd_->units[job_.unit], job_.need, job_.is_urgent);
  }
}

void Dispatcher::note_moves() {
  if (job_.stage != Stage::done && trail_.back() != crowd_->units[job_.unit].at) {
    trail_.push_back(crowd_->units[job_.unit].at);
  }
}

Activity Dispatcher::activity() const {
  const bool is_busy = job_.stage != Stage::done;
  if (is_busy && job_.need == RouteNeed::new_route && !crowd_->units[job_.unit].is_chaser() &&
      !crowd_->units[job_.unit].request.unreachable_at) {
    return crowd_->units[job_.unit].request.needs_route ? Activity::working : Activity::retrying;
  }
  return is_busy ? Activity::retrying : Activity::none;
}

void Dispatcher::begin(Unit& unit) {
  job_ = {unit.id, unit.epoch, std::exchange(unit.request.need, RouteNeed::none),
          unit.request.is_urgent};
  trail_.reserve(crowd_->route_room);
  trail_.assign(1, unit.at);
  if (job_.need == RouteNeed::none || !unit.is_free()) {
    return;
  }
  if (unit.is_chaser() || unit.place || claim_goal(*crowd_, unit)) {
    begin_route(unit);
  } else {
    enter(Stage::place, unit);
  }
}

void Dispatcher::begin_route(Unit& unit) {
  trail_.assign(1, unit.at);
  job_.start = unit.at;
  if (unit.is_chaser()) {
    const Unit& quarry = crowd_->units[unit.order.quarry];
    unit.request.quarry_seen = quarry.at;
    enter(crowd_->gap(unit, quarry) <= near_quarry ? Stage::careful : Stage::plain, unit);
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
  using End = RouteQuery::End;
  job_.stage = stage;
  const Area aim = unit.is_chaser() ? crowd_->units[unit.order.quarry].area()
                                    : square_at(unit.place.value_or(unit.at), 1);
  if (stage == Stage::place) {
    search_.start(unit, {unit.order.goal.value_or(unit.at),
                         job_.picks_again ? End::reachable_place : End::place, aim});
  } else if (stage == Stage::round_units || stage == Stage::plain) {
    router_map_.start(unit, {job_.start, aim.first}, stage == Stage::round_units);
  } else if (stage == Stage::any_side) {
    search_.start(unit, {job_.start, End::side, aim, 0, job_.will_wait});
  } else if (unit.is_chaser()) {
    search_.start(unit, {job_.start, End::free_side, aim, resting_penalty, job_.will_wait});
    if (!has_free_side(unit)) {
      enter(Stage::any_side, unit);
    }
  } else {
    search_.start(unit, {job_.start, End::cell, aim,
                         avoids_resting(*crowd_, unit) ? resting_penalty : 0, job_.will_wait});
    if (!unit.open_door_moves.graph().open().test(aim.first)) {
      fail(unit);
    }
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
    const bool uses_router = job_.stage == Stage::round_units || job_.stage == Stage::plain;
    const Status status = uses_router ? router_map_.advance(budget) : search_.advance(budget);
    if (status == Status::searching) {
      return false;
    }
    Unit& unit = crowd_->units[job_.unit];
    status == Status::found ? succeed(unit) : fail(unit);
  }
  return true;
}

void Dispatcher::succeed(Unit& unit) {
  if (job_.stage == Stage::place) {
    crowd_->claim(unit, search_.end());
    begin_route(unit);
    return;
  }
  if (job_.stage == Stage::round_units || job_.stage == Stage::plain) {
    router_map_.router().write(new_route_);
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
    // A unit that has not yet reached the closed door on its route may as well go on.
    const bool can_go_on = unit.is_shut_out() && unit.open_steps() > 0 && !unit.is_chaser() &&
                           unit.open_door_moves.allows(unit.route[unit.open_steps()],
                                                       unit.route[unit.open_steps() + 1]);
    const bool is_content =
        job_.need == RouteNeed::better_route && (!unit.is_shut_out() || unit.doors.is_committed);
    if (!is_content && !can_go_on) {
      job_.will_wait = !unit.is_chaser();
      enter(Stage::careful, unit);
    }
  } else if (failed == Stage::careful && unit.is_chaser()) {
    enter(Stage::any_side, unit);
  } else if (failed == Stage::careful && unit.order.gathers &&
             !std::exchange(job_.picks_again, true)) {
    crowd_->release(unit);
    enter(Stage::place, unit);
  } else {
    CrowdState::halt(unit);
    crowd_->release(unit);
    unit.request.unreachable_at = crowd_->map.doors_open().changes().count();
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
  if (job_.need == RouteNeed::new_route && !unit.request.needs_route &&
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
  unit.request.unreachable_at.reset();
  ++unit.routes;
}

}  // namespace gridpath::multiagent
