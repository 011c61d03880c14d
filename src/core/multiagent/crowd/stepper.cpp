#include "multiagent/crowd/stepper.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "multiagent/crowd/errands.hpp"

namespace gridpath::world {

Stepper::Stepper(const Grid& grid, Rules rules, CrowdSettings settings)
    : settings_(std::move(settings)),
      situation_(grid, rules, settings_.seed),
      doors_(situation_),
      dispatcher_(situation_, settings_),
      detours_(situation_),
      knots_(situation_),
      steering_(situation_) {
  situation_.is_polite = settings_.planner != "reserve";
}

UnitId Stepper::add(Point at, UnitTraits traits, Tick ticks_to_wait) {
  dispatcher_.lookout().add_size(traits.size);
  situation_.ground.add_size(traits.size);
  drop_plan();
  if (spare_ids_.empty()) {
    situation_.units.emplace_back();
    spare_ids_.reserve(situation_.units.capacity());
    spare_ids_.push_back(static_cast<UnitId>(situation_.units.size() - 1));
  }
  const UnitId id = spare_ids_.back();
  spare_ids_.pop_back();
  Unit& unit = situation_.units[id];
  unit = {.id = id,
          .traits = traits,
          .footing = {situation_.ground.now(), traits.size},
          .hopeful = {situation_.ground.hopeful(), traits.size},
          .at = at,
          .ready_at = situation_.tick + ticks_to_wait,
          .route = std::move(unit.route),
          .epoch = unit.epoch + 1};
  unit.route.reserve(situation_.route_room);
  unit.route.reset(at);
  situation_.traffic.place(id, at, traits.size);
  ++situation_.orders;
  return id;
}

void Stepper::remove(UnitId id) {
  drop_plan();
  for (Unit& unit : situation_.units) {
    if (unit.id == id || unit.errand.quarry == id) {
      assign_errand(situation_, unit, {});
    }
  }
  Unit& unit = situation_.units[id];
  if (std::exchange(unit.is_fixed, false)) {
    situation_.ground.set_barred(unit.area(), false);
  }
  unit.id = nobody;
  situation_.traffic.lift(id);
  situation_.ground.close_vacated(situation_.traffic);
  spare_ids_.push_back(id);
}

void Stepper::assign(UnitId id, const Errand& errand) {
  if (situation_.units[id].errand == errand) {
    return;
  }
  drop_plan();
  assign_errand(situation_, situation_.units[id], errand);
  if (errand.within) {
    rouse_chasers(situation_);
  }
}

void Stepper::set_cost(Point cell, double cost) {
  if (cost != 1 && cost != wall && !situation_.ground.now().grid().has_costs()) {
    dispatcher_.lookout().router().require_costs();
    dispatcher_.abandon();
    dispatcher_.lookout().show_first_cost(cell, cost);
  }
  const std::size_t before = situation_.version();
  situation_.ground.set_cost(cell, cost, situation_.traffic, situation_.tick);
  if (situation_.version() != before) {
    drop_plan();
  }
}

void Stepper::drop_plan() {
  if (plan_ != no_party) {
    situation_.disband(std::exchange(plan_, no_party));
  }
}

void Stepper::settle() { review_errands(situation_); }

TickReport Stepper::step(std::uint64_t budget) {
  if (budget != Crowd::no_budget && budget > 0) {
    dispatcher_.lookout().router().require_budgets();
  }
  review_errands(situation_);
  doors_.review();

  // Knots get half of the budget when there are any, so that neither they nor routes starve.
  Allowance allowance(budget, settings_.should_stop);
  const bool has_knots = knots_.has_work();
  allowance.hold_back(has_knots ? (budget / 2) + (budget % 2 * (situation_.tick % 2)) : 0);
  dispatcher_.serve(allowance);
  detours_.review(allowance);
  trade_places(situation_);
  allowance.hold_back(0);
  if (has_knots) {
    knots_.work(allowance);
  }

  TickReport report{allowance.spent(), steering_.move_all(knots_.waiting_party()),
                    dispatcher_.activity()};
  ++situation_.tick;
  dispatcher_.note_moves();
  disband_finished();
  situation_.ground.close_vacated(situation_.traffic);
  rouse_chasers(situation_);
  for (const Unit& unit : situation_.units) {
    report.activity = std::max(report.activity, activity_of(unit));
  }
  return report;
}

void Stepper::disband_finished() {
  walking_.reserve(situation_.units.capacity() + 1);
  walking_.assign(1, knots_.waiting_party());
  const auto is_walking = [this](Party party) {
    return party == no_party || std::ranges::count(walking_, party) > 0;
  };
  for (const Unit& unit : situation_.units) {
    if (unit.route.steps() > 0 && !is_walking(unit.party)) {
      walking_.push_back(unit.party);
    }
  }
  for (const Unit& unit : situation_.units) {
    if (!is_walking(unit.party)) {
      situation_.disband(unit.party);
    }
  }
}

Activity Stepper::activity_of(const Unit& unit) const {
  if (unit.party != no_party || unit.request.is_lost) {
    const bool is_fresh = unit.headway.defeats == 0 && !unit.is_chaser();
    const bool follows_plan = unit.party != no_party && unit.party != knots_.waiting_party() &&
                              unit.route.steps() > 0 && !unit.doors.is_committed;
    return is_fresh || follows_plan ? Activity::working : Activity::retrying;
  }
  if (unit.open_steps() > 0 && situation_.tick <= unit.ready_at && !unit.headway.was_hindered &&
      unit.traits.period > 1) {
    return Activity::working;
  }
  if (unit.is_shut_out()) {
    const bool may_rethink =
        unit.doors.patience == DoorMemory().patience || unit.request.need != Need::none;
    const Activity hope = may_rethink ? Activity::retrying : Activity::none;
    return unit.doors.is_committed && unit.doors.waited > 0 ? Activity::working : hope;
  }
  const bool is_trying =
      unit.route.steps() > 0 && !unit.request.is_crowded_out && knots_.will_try(unit);
  return is_trying || unit.request.need != Need::none ? Activity::retrying : Activity::none;
}

UnitStatus Stepper::status_of(const Unit& unit) const {
  if (unit.is_idle()) {
    return UnitStatus::idle;
  }
  if (situation_.is_beside_quarry(unit)) {
    return UnitStatus::caught;
  }
  if (unit.at == unit.errand.goal || (unit.errand.gathers && unit.at == unit.place)) {
    return UnitStatus::arrived;
  }
  if (unit.request.is_lost || unit.request.hopeless_at) {
    return unit.request.is_lost ? UnitStatus::searching : UnitStatus::no_way;
  }
  if (unit.headway.verdict != KnotVerdict::none) {
    return unit.headway.verdict == KnotVerdict::jammed ? UnitStatus::jammed
                                                       : UnitStatus::deadlocked;
  }
  const bool is_at_door =
      unit.is_shut_out() && (unit.open_steps() == 0 || unit.headway.was_hindered);
  return is_at_door || unit.request.is_crowded_out || unit.at == unit.place ? UnitStatus::waiting
                                                                            : UnitStatus::underway;
}

void Stepper::follow(std::span<const std::vector<Point>> walks, std::span<const Arrival> arrivals) {
  plan_ = knots_.new_party();
  for (Unit& unit : situation_.units) {
    situation_.release(unit);
  }
  for (Unit& unit : situation_.units) {
    if (!unit.exists() || unit.is_idle()) {
      continue;
    }
    const std::vector<Point>& walk = walks[unit.id];
    Situation::halt(unit);
    unit.party = plan_;
    const Arrival& arrival = arrivals[unit.id];
    unit.headway = {.defeat_version = situation_.version()};
    if (arrival.headway.verdict != KnotVerdict::none) {
      unit.headway.fewest_steps = arrival.headway.fewest_steps;
      unit.headway.defeats = arrival.headway.defeats;
      unit.headway.verdict = arrival.headway.verdict;
    }
    unit.request = {};
    unit.doors = {};
    unit.route.reserve(walk.size());
    unit.route.reset(walk.back());
    for (const Point cell : walk | std::views::reverse | std::views::drop(1)) {
      unit.route.prepend(cell);
    }
    if (arrival.place) {
      situation_.claim(unit, *arrival.place);
      ++unit.routes;
    } else if (arrival.is_hopeless) {
      unit.request.hopeless_at = situation_.ground.hopeful().changes().count();
    }
  }
}

}  // namespace gridpath::world
