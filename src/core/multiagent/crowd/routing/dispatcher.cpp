#include "multiagent/crowd/routing/dispatcher.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "multiagent/crowd/errands.hpp"
#include "multiagent/crowd/headway.hpp"
#include "multiagent/crowd/sidesteps.hpp"

namespace gridpath::world {
namespace {

/// Requests that are not urgent get about so many expansions a tick, so that a door which concerns
/// hundreds of units makes no long tick. Starting a search counts as a few.
constexpr std::uint64_t expansions_for_chores = 1500;
constexpr std::uint64_t expansions_to_start = 10;
/// Only this near its quarry does a chaser pick a side.
constexpr int near_quarry = 10;
constexpr int wary_toll = 64;

bool is_wary(const Situation& situation, const Unit& unit) {
  return situation.tick < unit.headway.wary_until ||
         (unit.headway.wary_until > 0 && unit.doors.is_committed);
}

/// Whether a unit should take its new route, which it has now, in place of the one it had.
bool is_better(const Situation& situation, const Unit& unit, double old_cost, bool was_shut) {
  if (unit.is_shut_out()) {
    return was_shut && !unit.doors.is_committed;
  }
  const bool enters_door =
      unit.route.steps() > 0 &&
      (situation.ground.has_door_in(unit.area_at(unit.route[1])) ||
       (situation.is_polite &&
        unit.footing.enters_gap(unit.at, direction_of(unit.route[1] - unit.at))));
  if (unit.doors.is_committed && unit.doors.keeps_way_round && !enters_door) {
    return false;
  }
  return (was_shut && (!unit.doors.is_committed || enters_door)) ||
         unit.route_cost() < old_cost - 1e-9;
}

}  // namespace

void Dispatcher::serve(Allowance& allowance) {
  if (job_.stage != Stage::done && job_.epoch != situation_->units[job_.unit].epoch) {
    job_.stage = Stage::done;
  }
  line_up();
  if (job_.stage != Stage::done && !queue_.empty() &&
      outranks_job(situation_->units[queue_.front()])) {
    abandon();
  }
  std::uint64_t chores = 0;
  for (std::size_t place = 0; carry_on(allowance) && place < queue_.size(); ++place) {
    Unit& unit = situation_->units[queue_[place]];
    if (allowance.is_spent() || (!unit.request.is_urgent && chores > expansions_for_chores)) {
      return;
    }
    const std::uint64_t before = allowance.spent();
    begin(unit);
    if (!carry_on(allowance)) {
      return;
    }
    chores += job_.is_urgent ? 0 : expansions_to_start + allowance.spent() - before;
  }
}

void Dispatcher::line_up() {
  queue_.clear();
  queue_.reserve(situation_->units.capacity());
  for (const Unit& unit : situation_->free_units()) {
    if (unit.request.need != Need::none) {
      queue_.push_back(unit.id);
    }
  }
  std::ranges::sort(queue_, {}, [this](UnitId id) {
    const Unit& unit = situation_->units[id];
    const Request& request = unit.request;
    return std::tuple(!request.is_urgent, !request.is_lost,
                      request.is_urgent ? -std::int64_t{unit.traits.priority} : 0, request.since,
                      manhattan(unit.errand.goal.value_or(unit.at) - unit.at), id);
  });
}

bool Dispatcher::outranks_job(const Unit& unit) const {
  return unit.request.is_lost && unit.id != job_.unit &&
         (job_.need == Need::better_route ||
          unit.traits.priority > situation_->units[job_.unit].traits.priority);
}

void Dispatcher::abandon() {
  if (std::exchange(job_.stage, Stage::done) != Stage::done &&
      job_.epoch == situation_->units[job_.unit].epoch) {
    situation_->ask(situation_->units[job_.unit], job_.need, job_.is_urgent);
  }
}

void Dispatcher::note_moves() {
  if (job_.stage != Stage::done && trail_.back() != situation_->units[job_.unit].at) {
    trail_.push_back(situation_->units[job_.unit].at);
  }
}

Activity Dispatcher::activity() const {
  const bool is_busy = job_.stage != Stage::done;
  if (is_busy && job_.need == Need::new_route && !situation_->units[job_.unit].is_chaser() &&
      !situation_->units[job_.unit].request.hopeless_at) {
    return situation_->units[job_.unit].request.is_lost ? Activity::working : Activity::retrying;
  }
  return is_busy ? Activity::retrying : Activity::none;
}

void Dispatcher::begin(Unit& unit) {
  job_ = {unit.id, unit.epoch, std::exchange(unit.request.need, Need::none),
          unit.request.is_urgent};
  trail_.reserve(situation_->route_room);
  trail_.assign(1, unit.at);
  if (job_.need == Need::none || !unit.is_free()) {
    return;
  }
  if (unit.is_chaser() || unit.place || claim_goal(*situation_, unit)) {
    begin_route(unit);
  } else {
    enter(Stage::place, unit);
  }
}

void Dispatcher::begin_route(Unit& unit) {
  trail_.assign(1, unit.at);
  job_.start = unit.at;
  if (unit.is_chaser()) {
    const Unit& quarry = situation_->units[unit.errand.quarry];
    unit.request.quarry_seen = quarry.at;
    enter(gap_between(unit.area(), quarry.area()) <= near_quarry ? Stage::careful : Stage::plain,
          unit);
  } else if (is_wary(*situation_, unit)) {
    job_.will_wait = true;
    enter(Stage::careful, unit);
  } else if (situation_->goes_round_units(unit)) {
    const bool saw_opening = std::exchange(unit.request.saw_opening, false);
    job_.extends = job_.need == Need::new_route && unit.is_shut_out() && !saw_opening;
    job_.start = job_.extends ? unit.route[unit.open_steps()] : unit.at;
    enter(Stage::round_units, unit);
  } else {
    enter(Stage::plain, unit);
  }
}

void Dispatcher::enter(Stage stage, Unit& unit) {
  using End = RouteWish::End;
  job_.stage = stage;
  const Area aim = unit.is_chaser() ? situation_->units[unit.errand.quarry].area()
                                    : square_at(unit.place.value_or(unit.at), 1);
  if (stage == Stage::place) {
    search_.start(unit, {unit.errand.goal.value_or(unit.at),
                         job_.picks_again ? End::reachable_place : End::place, aim});
  } else if (stage == Stage::round_units || stage == Stage::plain) {
    lookout_.start(unit, {job_.start, aim.first}, stage == Stage::round_units);
  } else if (stage == Stage::any_side) {
    search_.start(unit, {job_.start, End::side, aim, 0, job_.will_wait});
  } else if (unit.is_chaser()) {
    search_.start(unit, {job_.start, End::free_side, aim, wary_toll, job_.will_wait});
    if (!has_free_side(unit)) {
      enter(Stage::any_side, unit);
    }
  } else {
    search_.start(unit, {job_.start, End::cell, aim, is_wary(*situation_, unit) ? wary_toll : 0,
                         job_.will_wait});
    if (!unit.hopeful.graph().open().test(aim.first)) {
      fail(unit);
    }
  }
}

bool Dispatcher::has_free_side(const Unit& unit) const {
  const Area around = situation_->units[unit.errand.quarry].area().grown(
      unit.traits.size, 1, situation_->ground.extent());
  return any_point_of(around, [&](Point cell) { return search_.may_end_at(unit, cell); });
}

/// Returns whether the job is done.
bool Dispatcher::carry_on(Allowance& allowance) {
  while (job_.stage != Stage::done) {
    const bool is_routers = job_.stage == Stage::round_units || job_.stage == Stage::plain;
    const Status status = is_routers ? lookout_.advance(allowance) : search_.advance(allowance);
    if (status == Status::searching) {
      return false;
    }
    Unit& unit = situation_->units[job_.unit];
    status == Status::found ? succeed(unit) : fail(unit);
  }
  return true;
}

void Dispatcher::succeed(Unit& unit) {
  if (job_.stage == Stage::place) {
    situation_->claim(unit, search_.end());
    begin_route(unit);
    return;
  }
  if (job_.stage == Stage::round_units || job_.stage == Stage::plain) {
    lookout_.router().write(draft_);
  } else {
    draft_.reset(search_.end());
    search_.prepend_to(draft_);
  }
  unit.request.is_crowded_out = job_.stage == Stage::any_side;
  job_.stage = Stage::done;
  if (fit_draft(unit)) {
    adopt_draft(unit);
  } else {
    situation_->ask(unit, job_.need, job_.is_urgent);
  }
}

void Dispatcher::fail(Unit& unit) {
  const Stage failed = std::exchange(job_.stage, Stage::done);
  if (failed == Stage::round_units) {
    if (job_.need != Need::way_round) {  // They may have gone by the time that it gets there.
      enter(Stage::plain, unit);
    }
  } else if (failed == Stage::plain) {
    // One that is still on its way to a closed door may as well walk on.
    const bool can_walk_on =
        unit.is_shut_out() && unit.open_steps() > 0 && !unit.is_chaser() &&
        unit.hopeful.allows(unit.route[unit.open_steps()], unit.route[unit.open_steps() + 1]);
    const bool is_content =
        job_.need == Need::better_route && (!unit.is_shut_out() || unit.doors.is_committed);
    if (!is_content && !can_walk_on) {
      job_.will_wait = !unit.is_chaser();
      enter(Stage::careful, unit);
    }
  } else if (failed == Stage::careful && unit.is_chaser()) {
    enter(Stage::any_side, unit);
  } else if (failed == Stage::careful && unit.errand.gathers &&
             !std::exchange(job_.picks_again, true)) {
    situation_->release(unit);
    enter(Stage::place, unit);
  } else {
    Situation::halt(unit);
    situation_->release(unit);
    unit.request.hopeless_at = situation_->ground.hopeful().changes().count();
  }
}

/// Makes the draft lead from where the unit is now to where it should stop.
bool Dispatcher::fit_draft(const Unit& unit) {
  if (unit.is_chaser()) {
    const Area quarry =
        square_at(unit.request.quarry_seen, situation_->units[unit.errand.quarry].traits.size);
    std::size_t steps = draft_.steps();
    while (steps > 0 && unit.area_at(draft_[steps]).overlaps(quarry)) {
      --steps;
    }
    draft_.keep_steps(steps);
  }
  if (!job_.extends) {
    for (const Point cell : std::span(trail_).subspan(1)) {
      follow_step(unit, draft_, cell);
    }
    return true;
  }
  std::size_t joint = 0;
  while (joint <= unit.route.steps() && unit.route[joint] != job_.start) {
    ++joint;
  }
  if (joint > unit.route.steps()) {
    return false;
  }
  while (joint > 0) {
    draft_.prepend(unit.route[--joint]);
  }
  return true;
}

void Dispatcher::adopt_draft(Unit& unit) {
  situation_->make_room_for_route(draft_.steps());
  draft_.reserve(situation_->route_room);
  const bool is_optional = job_.need == Need::better_route && !unit.request.is_lost;
  const double old_cost = is_optional ? unit.route_cost() : 0;
  const std::size_t old_steps = unit.route.steps();
  const std::size_t old_shut = unit.doors.shut_steps;
  std::swap(unit.route, draft_);
  unit.find_shut_step();
  if (is_optional && !is_better(*situation_, unit, old_cost, old_shut > 0)) {
    std::swap(unit.route, draft_);
    unit.doors.shut_steps = old_shut;
    return;
  }
  // Only a way that was longer of necessity sets the mark by which headway is measured.
  if (job_.need == Need::new_route && !unit.request.is_lost && unit.route.steps() > old_steps &&
      unit.headway.fewest_steps <= old_steps) {
    unit.headway.fewest_steps += unit.route.steps() - old_steps;
  }
  if (job_.need == Need::way_round && is_long_stalled(unit) && situation_->ground.has_doors()) {
    unit.doors.is_committed = unit.doors.keeps_way_round = true;
  }
  unit.doors.is_committed =
      unit.doors.is_committed || (is_wary(*situation_, unit) && unit.is_shut_out());
  unit.headway.strays = trail_.size() / 2;
  unit.headway.tried_detour_at.reset();
  unit.request.is_lost = false;
  unit.request.hopeless_at.reset();
  ++unit.routes;
}

}  // namespace gridpath::world
