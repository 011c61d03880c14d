#include "multiagent/crowd/crowd_engine.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "multiagent/crowd/routing/orders.hpp"

namespace gridpath::multiagent {

CrowdEngine::CrowdEngine(const Grid& grid, Rules rules, CrowdSettings settings)
    : settings_(std::move(settings)),
      crowd_(grid, rules, settings_.seed),
      doors_(crowd_),
      dispatcher_(crowd_, settings_),
      detours_(crowd_),
      jams_(crowd_),
      steering_(crowd_) {
  crowd_.avoids_pushing = settings_.planner != "reserve";
}

UnitId CrowdEngine::add(Point at, UnitTraits traits, Tick ticks_to_wait) {
  dispatcher_.router_map().add_size(traits.size);
  crowd_.map.add_size(traits.size);
  drop_plan();
  if (spare_ids_.empty()) {
    crowd_.units.emplace_back();
    spare_ids_.reserve(crowd_.units.capacity());
    spare_ids_.push_back(static_cast<UnitId>(crowd_.units.size() - 1));
  }
  const UnitId id = spare_ids_.back();
  spare_ids_.pop_back();
  Unit& unit = crowd_.units[id];
  unit = {.id = id,
          .traits = traits,
          .moves = {crowd_.map.now(), traits.size},
          .open_door_moves = {crowd_.map.doors_open(), traits.size},
          .at = at,
          .ready_at = crowd_.tick + ticks_to_wait,
          .route = std::move(unit.route),
          .epoch = unit.epoch + 1};
  unit.route.reserve(crowd_.route_room);
  unit.route.reset(at);
  crowd_.traffic.place(id, at, traits.size);
  ++crowd_.order_changes;
  return id;
}

void CrowdEngine::remove(UnitId id) {
  drop_plan();
  for (Unit& unit : crowd_.units) {
    if (unit.id == id || unit.order.quarry == id) {
      assign_order(crowd_, unit, {});
    }
  }
  Unit& unit = crowd_.units[id];
  if (std::exchange(unit.is_fixed, false)) {
    crowd_.map.set_barred(unit.area(), false);
  }
  unit.id = nobody;
  crowd_.traffic.lift(id);
  crowd_.map.close_vacated(crowd_.traffic);
  spare_ids_.push_back(id);
}

void CrowdEngine::assign(UnitId id, const Order& order) {
  if (crowd_.units[id].order == order) {
    return;
  }
  drop_plan();
  assign_order(crowd_, crowd_.units[id], order);
  if (order.within) {
    wake_chasers(crowd_);
  }
}

void CrowdEngine::set_cost(Point cell, double cost) {
  if (cost != 1 && cost != wall && !crowd_.map.now().grid().has_costs()) {
    dispatcher_.router_map().router().require_costs();
    dispatcher_.abandon();
    dispatcher_.router_map().show_first_cost(cell, cost);
  }
  const std::size_t before = crowd_.version();
  crowd_.map.set_cost(cell, cost, crowd_.traffic, crowd_.tick);
  if (crowd_.version() != before) {
    drop_plan();
  }
}

void CrowdEngine::note_links(std::span<const Area> cells) {
  for (const Area cell : cells) {
    dispatcher_.abandon();
    crowd_.map.note_links(cell.first);
    drop_plan();
  }
}

void CrowdEngine::drop_plan() {
  if (plan_ != no_group) {
    crowd_.disband(std::exchange(plan_, no_group));
  }
}

void CrowdEngine::settle() { review_orders(crowd_); }

TickReport CrowdEngine::step(std::uint64_t limit) {
  if (limit != Crowd::no_budget && limit > 0) {
    dispatcher_.router_map().router().require_budgets();
  }
  review_orders(crowd_);
  doors_.review();

  // Resolving jams, if there are any, gets half the budget, so neither it nor routing starves.
  TickBudget budget(limit, settings_.should_stop);
  const bool has_jams = jams_.has_work();
  budget.hold_back(has_jams ? (limit / 2) + (limit % 2 * (crowd_.tick % 2)) : 0);
  dispatcher_.serve(budget);
  detours_.review(budget);
  trade_places(crowd_);
  budget.hold_back(0);
  if (has_jams) {
    jams_.work(budget);
  }

  TickReport report{budget.spent(), steering_.move_all(jams_.waiting_group()),
                    dispatcher_.activity()};
  ++crowd_.tick;
  dispatcher_.note_moves();
  disband_finished();
  crowd_.map.close_vacated(crowd_.traffic);
  wake_chasers(crowd_);
  for (const Unit& unit : crowd_.units) {
    report.activity = std::max(report.activity, activity_of(unit));
  }
  return report;
}

void CrowdEngine::disband_finished() {
  moving_groups_.reserve(crowd_.units.capacity() + 1);
  moving_groups_.assign(1, jams_.waiting_group());
  const auto is_moving = [this](GroupId group) {
    return group == no_group || std::ranges::count(moving_groups_, group) > 0;
  };
  for (const Unit& unit : crowd_.units) {
    if (unit.route.steps() > 0 && !is_moving(unit.group)) {
      moving_groups_.push_back(unit.group);
    }
  }
  for (const Unit& unit : crowd_.units) {
    if (!is_moving(unit.group)) {
      crowd_.disband(unit.group);
    }
  }
}

Activity CrowdEngine::activity_of(const Unit& unit) const {
  if (unit.group != no_group || unit.request.needs_route) {
    const bool is_fresh = unit.progress.failures == 0 && !unit.is_chaser();
    const bool follows_plan = unit.group != no_group && unit.group != jams_.waiting_group() &&
                              unit.route.steps() > 0 && !unit.doors.is_committed;
    return is_fresh || follows_plan ? Activity::working : Activity::retrying;
  }
  if (unit.open_steps() > 0 && crowd_.tick <= unit.ready_at && !unit.progress.was_hindered &&
      unit.traits.period > 1) {
    return Activity::working;
  }
  if (unit.is_shut_out()) {
    const bool may_rethink =
        unit.doors.patience == DoorMemory().patience || unit.request.need != RouteNeed::none;
    const Activity chance = may_rethink ? Activity::retrying : Activity::none;
    return unit.doors.is_committed && unit.doors.waited > 0 ? Activity::working : chance;
  }
  const bool is_trying =
      unit.route.steps() > 0 && !unit.request.is_crowded_out && jams_.will_try(unit);
  return is_trying || unit.request.need != RouteNeed::none ? Activity::retrying : Activity::none;
}

UnitStatus CrowdEngine::status_of(const Unit& unit) const {
  if (unit.is_idle()) {
    return UnitStatus::idle;
  }
  if (crowd_.is_beside_quarry(unit)) {
    return UnitStatus::caught;
  }
  if (unit.at == unit.order.goal || (unit.order.gathers && unit.at == unit.place)) {
    return UnitStatus::arrived;
  }
  if (unit.request.needs_route || unit.request.unreachable_at) {
    return unit.request.needs_route ? UnitStatus::searching : UnitStatus::no_way;
  }
  if (unit.progress.verdict != JamVerdict::none) {
    return unit.progress.verdict == JamVerdict::jammed ? UnitStatus::jammed
                                                       : UnitStatus::deadlocked;
  }
  const bool is_at_door =
      unit.is_shut_out() && (unit.open_steps() == 0 || unit.progress.was_hindered);
  return is_at_door || unit.request.is_crowded_out || unit.at == unit.place ? UnitStatus::waiting
                                                                            : UnitStatus::underway;
}

void CrowdEngine::follow(std::span<const std::vector<Point>> paths,
                         std::span<const Arrival> arrivals) {
  plan_ = jams_.new_group();
  for (Unit& unit : crowd_.units) {
    crowd_.release(unit);
  }
  for (Unit& unit : crowd_.units) {
    if (!unit.exists() || unit.is_idle()) {
      continue;
    }
    const std::vector<Point>& path = paths[unit.id];
    CrowdState::halt(unit);
    unit.group = plan_;
    const Arrival& arrival = arrivals[unit.id];
    unit.progress = {.failure_version = crowd_.version()};
    if (arrival.progress.verdict != JamVerdict::none) {
      unit.progress.fewest_steps = arrival.progress.fewest_steps;
      unit.progress.failures = arrival.progress.failures;
      unit.progress.verdict = arrival.progress.verdict;
    }
    unit.request = {};
    unit.doors = {};
    unit.route.reserve(path.size());
    unit.route.assign(path);
    if (arrival.place) {
      crowd_.claim(unit, *arrival.place);
      ++unit.routes;
    } else if (arrival.is_unreachable) {
      unit.request.unreachable_at = crowd_.map.doors_open().changes().count();
    }
  }
}

}  // namespace gridpath::multiagent
