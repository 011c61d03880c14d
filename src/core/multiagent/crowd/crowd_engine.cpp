#include "multiagent/crowd/crowd_engine.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "multiagent/crowd/routing/orders.hpp"

namespace gridpath::multiagent {

CrowdEngine::CrowdEngine(Extent extent, Rules rules, CrowdSettings settings)
    : settings_(std::move(settings)),
      crowd_(extent, rules, settings_.seed),
      doors_(crowd_),
      dispatcher_(crowd_, settings_),
      detours_(crowd_),
      jams_(crowd_),
      guidance_(crowd_),
      steering_(crowd_, guidance_) {
  if (settings_.planner == "traffic") {
    crowd_.flows = std::make_unique<RouteFlows>(extent);
  }
  crowd_.avoids_pushing = settings_.planner != "reserve" && !crowd_.flows;
}

UnitKind CrowdEngine::add_kind(Grid map) {
  map.expect_cost(map.cheapest_cost());
  const Grid& first = first_maps_.emplace_back(std::move(map));
  const Grid shared(first.extent(), first.costs().borrowed_copy());
  dispatcher_.add_kind(shared);
  crowd_.map.add_kind(shared);
  added_.push_back(0);
  return crowd_.map.kind_count() - 1;
}

/// Has the router of this kind build an index once there are enough units to repay it. The build
/// takes about as long as a hundred routes across the map.
void CrowdEngine::expect_unit(UnitKind kind) {
  constexpr std::size_t cells_for_each_unit = 16'384;
  constexpr std::size_t fewest_units = 8;
  constexpr std::size_t most_cells = std::size_t{1} << 22;
  const std::size_t cells = crowd_.map.extent().cell_count();
  if (++added_[kind] == std::max(fewest_units, cells / cells_for_each_unit) &&
      cells >= cells_for_each_unit && cells <= most_cells) {
    dispatcher_.abandon();
    dispatcher_.router_map(kind).expect_many_searches();
  }
}

UnitId CrowdEngine::add(UnitId number, Point at, UnitTraits traits, double moved_until) {
  dispatcher_.router_map(traits.kind).router().add_size(traits.size);
  expect_unit(traits.kind);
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
          .number = number,
          .traits = traits,
          .at = at,
          .moved_until = moved_until,
          .period = traits.period,
          .route = std::move(unit.route),
          .epoch = unit.epoch + 1};
  unit.ready_at = unit.ready_for(traits.period);
  unit.route.reset(at);
  crowd_.set_down(unit);
  crowd_.has_slow_units = crowd_.has_slow_units || traits.period > 1;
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
  crowd_.map.close_vacated();
  spare_ids_.push_back(id);
}

void CrowdEngine::assign(UnitId id, const Order& order) {
  Unit& unit = crowd_.units[id];
  if (unit.latest_order() == order) {
    return;
  }
  drop_plan();
  if (is_small_change(crowd_, unit, order)) {
    unit.next_goal = order == unit.order ? std::nullopt : order.goal;
    return;
  }
  assign_order(crowd_, unit, order);
  if (order.within) {
    wake_chasers(crowd_);
  }
}

void CrowdEngine::set_cost(Point cell, double cost, std::optional<UnitKind> only) {
  for (UnitKind kind = 0; kind < crowd_.map.kind_count(); ++kind) {
    if (only.value_or(kind) == kind && !crowd_.map.terrain(kind).expects(cost)) {
      dispatcher_.router_map(kind).router().require_costs();
      dispatcher_.abandon();
      dispatcher_.router_map(kind).expect_cost(cost);
      crowd_.map.expect_cost(kind, cost);
    }
  }
  const std::size_t before = crowd_.version();
  crowd_.map.set_cost(cell, cost, only);
  if (crowd_.version() != before) {
    drop_plan();
  }
}

void CrowdEngine::set_door(const Door& door) {
  const std::size_t before = crowd_.version();
  if (crowd_.map.is_wall_for_all(door.cell)) {
    set_cost(door.cell, 1, std::nullopt);
  }
  crowd_.map.set_door(door);
  if (crowd_.version() != before) {
    drop_plan();
  }
}

void CrowdEngine::set_pace(Pace pace) {
  drop_plan();
  crowd_.pace = pace;
  for (Unit& unit : crowd_.units) {
    unit.period = unit.traits.period;
    unit.ready_at = unit.ready_for(unit.traits.period);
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

TickReport CrowdEngine::step(std::uint64_t limit, std::optional<Nanoseconds> time) {
  if ((limit != Crowd::no_budget || time) && limit > 0) {
    dispatcher_.router_map(0).router().require_budgets();
  }
  TickBudget budget(limit, settings_.should_stop,
                    time ? std::optional(steady_now() + *time - time_to_move_) : std::nullopt);
  review_orders(crowd_);
  doors_.review();

  // Resolving jams, if there are any, gets half the budget, so neither it nor routing starves.
  const bool has_jams = jams_.has_work();
  if (has_jams) {
    budget.hold_back_half(crowd_.tick % 2 == 1);
  }
  dispatcher_.serve(budget);
  detours_.review(budget);
  trade_places(crowd_);
  budget.release();
  if (has_jams) {
    jams_.work(budget);
  }

  const Nanoseconds searched_at = time ? steady_now() : 0;
  guidance_.update();
  TickReport report{budget.spent(), steering_.move_all(jams_.waiting_group()),
                    dispatcher_.activity()};
  ++crowd_.tick;
  dispatcher_.note_moves();
  disband_finished();
  crowd_.map.close_vacated();
  wake_chasers(crowd_);
  for (const Unit& unit : crowd_.units) {
    report.activity = std::max(report.activity, activity_of(unit));
  }
  time_to_move_ = time ? steady_now() - searched_at : time_to_move_;
  return report;
}

void CrowdEngine::archive(Archive& archive) {
  archive(crowd_, doors_, dispatcher_, jams_, guidance_, spare_ids_, plan_, added_);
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
      unit.period > 1) {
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
  const std::size_t openings = crowd_.map.doors_open().openings();
  const bool will_ask = unit.request.need != RouteNeed::none || unit.next_goal ||
                        unit.request.unreachable_at.value_or(openings) != openings;
  return is_trying || will_ask ? Activity::retrying : Activity::none;
}

UnitStatus CrowdEngine::status_of(const Unit& unit) const {
  if (unit.is_idle()) {
    return UnitStatus::idle;
  }
  if (crowd_.is_beside_quarry(unit)) {
    return UnitStatus::caught;
  }
  const bool is_cut_off = unit.request.unreachable_at.has_value();
  if (unit.at == unit.latest_order().goal ||
      (unit.order.gathers && unit.at == unit.place && !is_cut_off && !unit.next_goal)) {
    return UnitStatus::arrived;
  }
  if (unit.request.needs_route) {
    return UnitStatus::searching;
  }
  if (is_cut_off && (unit.is_resting() || unit.progress.verdict != JamVerdict::none)) {
    return UnitStatus::no_way;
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
    unit.order = unit.latest_order();
    unit.next_goal.reset();
    unit.group = plan_;
    const Arrival& arrival = arrivals[unit.id];
    unit.progress = {.failure_version = crowd_.version()};
    if (arrival.progress.verdict != JamVerdict::none) {
      unit.progress.fewest_steps = arrival.progress.fewest_steps;
      unit.progress.failures = arrival.progress.failures;
      unit.progress.verdict = arrival.progress.verdict;
    }
    unit.request = {.nearest = arrival.nearest};
    unit.doors = {};
    unit.route.reserve(path.size());
    unit.route.assign(path);
    if (arrival.place) {
      crowd_.claim(unit, *arrival.place);
      ++unit.routes;
    }
    if (arrival.nearest) {
      unit.request.unreachable_at = crowd_.map.doors_open().openings();
    }
  }
}

}  // namespace gridpath::multiagent
