#include <utility>
#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

// NOLINTBEGIN(readability-identifier-naming): the C header names them.
struct gridpath_crowd_plan : CrowdPlan {};
struct gridpath_crowd : Crowd {
  using Crowd::Crowd;
  explicit gridpath_crowd(Crowd crowd) : Crowd(std::move(crowd)) {}

  std::vector<Point> last_route;
  std::vector<UnitId> last_units;
  std::vector<std::byte> last_saved;
};
// NOLINTEND(readability-identifier-naming)

namespace {

static_assert(GRIDPATH_UNIT_DEADLOCKED == static_cast<int>(UnitStatus::deadlocked));

CrowdOptions crowd_options_from(const gridpath_crowd_options* options) {
  const gridpath_crowd_options known = options_from(options);
  return {.time_limit = known.time_limit == 0 ? std::nullopt : std::optional(known.time_limit),
          .seed = known.seed,
          .workers = {known.threads},
          .should_stop = should_stop_of(known)};
}

void write_report(const TickReport& own, gridpath_tick_report* report) {
  if (report != nullptr) {
    *report = {own.expanded, own.moved, static_cast<int32_t>(own.activity)};
  }
}

}  // namespace

gridpath_code gridpath_crowd_plan_new(const gridpath_grid* grid, const gridpath_cell* starts,
                                      const gridpath_cell* goals, size_t count,
                                      const gridpath_crowd_options* options,
                                      gridpath_crowd_plan** made) {
  return create(made, [&] {
    const CrowdOptions asked = crowd_options_from(options);
    std::vector<Journey> journeys;
    for (const Point start : points_of(starts, count)) {
      journeys.push_back({start, points_of(goals, count)[journeys.size()]});
    }
    const std::vector<double> table = table_from(non_null(grid));
    return new gridpath_crowd_plan{plan_crowd(view_of(*grid, table), journeys, asked)};
  });
}

void gridpath_crowd_plan_free(gridpath_crowd_plan* plan) { delete plan; }

gridpath_code gridpath_crowd_plan_result(const gridpath_crowd_plan* plan,
                                         gridpath_crowd_result* result) {
  return guarded([&] {
    const CrowdPlan& own = non_null(plan);
    non_null(result) = {static_cast<int32_t>(own.status),
                        own.sum_of_costs,
                        own.lower_bound,
                        own.makespan,
                        own.expanded,
                        own.first_solution_ns};
  });
}

gridpath_code gridpath_crowd_plan_path(const gridpath_crowd_plan* plan, size_t unit,
                                       const gridpath_cell** cells, size_t* count) {
  return guarded([&] {
    if (unit >= non_null(plan).paths.size()) {
      throw Error("the plan has no path for that unit");
    }
    write_array(plan->paths[unit], cells, count);
  });
}

gridpath_code gridpath_crowd_new(const gridpath_grid* grid, const gridpath_options* options,
                                 const char* planner, uint64_t seed, gridpath_crowd** made) {
  return create(made, [&] {
    const std::vector<double> table = table_from(non_null(grid));
    return new gridpath_crowd(view_of(*grid, table), rules_of(options_from(options)).rules,
                              {planner == nullptr ? "reserve" : planner, seed});
  });
}

void gridpath_crowd_free(gridpath_crowd* crowd) { delete crowd; }

gridpath_code gridpath_crowd_add(gridpath_crowd* crowd, gridpath_cell at,
                                 const gridpath_unit_traits* traits, gridpath_unit* unit) {
  return gridpath_crowd_add_of_kind(crowd, at, traits, 0, unit);
}

gridpath_code gridpath_crowd_add_kind(gridpath_crowd* crowd, const gridpath_grid* costs,
                                      uint32_t* kind) {
  return guarded([&] {
    uint32_t& added = non_null(kind);
    const std::vector<double> table = table_from(non_null(costs));
    added = non_null(crowd).add_kind(view_of(*costs, table));
  });
}

gridpath_code gridpath_crowd_set_pace(gridpath_crowd* crowd, int32_t pace) {
  return guarded([&] { non_null(crowd).set_pace(enum_from(pace, Pace::terrain, "the pace")); });
}

gridpath_code gridpath_crowd_add_of_kind(gridpath_crowd* crowd, gridpath_cell at,
                                         const gridpath_unit_traits* traits, uint32_t kind,
                                         gridpath_unit* unit) {
  return guarded([&] {
    gridpath_unit& added = non_null(unit);
    const auto [size, priority, period] = traits == nullptr ? gridpath_unit_traits{} : *traits;
    added = non_null(crowd).add(point_of(at), {size, priority, period == 0 ? 1 : period, kind});
  });
}

gridpath_code gridpath_crowd_remove(gridpath_crowd* crowd, gridpath_unit unit) {
  return guarded([&] { non_null(crowd).remove(unit); });
}

gridpath_code gridpath_crowd_set_goal(gridpath_crowd* crowd, gridpath_unit unit,
                                      gridpath_cell goal) {
  return guarded([&] { non_null(crowd).set_goal(unit, point_of(goal)); });
}

gridpath_code gridpath_crowd_gather(gridpath_crowd* crowd, gridpath_unit unit, gridpath_cell goal) {
  return guarded([&] { non_null(crowd).gather(unit, point_of(goal)); });
}

gridpath_code gridpath_crowd_chase(gridpath_crowd* crowd, gridpath_unit unit, gridpath_unit quarry,
                                   int32_t within) {
  return guarded([&] {
    non_null(crowd).chase(unit, quarry, within < 0 ? std::nullopt : std::optional(within));
  });
}

gridpath_code gridpath_crowd_stop(gridpath_crowd* crowd, gridpath_unit unit) {
  return guarded([&] { non_null(crowd).stop(unit); });
}

gridpath_code gridpath_crowd_set_cost(gridpath_crowd* crowd, gridpath_cell cell, double cost) {
  return guarded([&] { non_null(crowd).set_cost(point_of(cell), cost_from(cost)); });
}

gridpath_code gridpath_crowd_set_kind_cost(gridpath_crowd* crowd, uint32_t kind, gridpath_cell cell,
                                           double cost) {
  return guarded([&] { non_null(crowd).set_cost(point_of(cell), cost_from(cost), kind); });
}

gridpath_code gridpath_crowd_set_door(gridpath_crowd* crowd, gridpath_cell cell, int32_t is_open) {
  return guarded([&] { non_null(crowd).set_door(point_of(cell), is_open != 0); });
}

gridpath_code gridpath_crowd_set_link(gridpath_crowd* crowd, gridpath_link link) {
  return guarded([&] { non_null(crowd).set_link(link_of(link)); });
}

gridpath_code gridpath_crowd_remove_link(gridpath_crowd* crowd, gridpath_cell from,
                                         gridpath_cell to, int32_t both) {
  return guarded([&] { non_null(crowd).remove_link(point_of(from), point_of(to), both != 0); });
}

gridpath_code gridpath_crowd_step(gridpath_crowd* crowd, uint64_t budget,
                                  gridpath_tick_report* report) {
  return guarded([&] { write_report(non_null(crowd).step(budget), report); });
}

gridpath_code gridpath_crowd_step_within(gridpath_crowd* crowd, int64_t nanoseconds,
                                         uint64_t budget, gridpath_tick_report* report) {
  return guarded([&] {
    write_report(non_null(crowd).step(std::chrono::nanoseconds(nanoseconds), budget), report);
  });
}

gridpath_code gridpath_crowd_plan_ahead(gridpath_crowd* crowd,
                                        const gridpath_crowd_options* options, int32_t* status) {
  return guarded([&] {
    int32_t& outcome = non_null(status);
    outcome = static_cast<int32_t>(non_null(crowd).plan_ahead(crowd_options_from(options)).status);
  });
}

gridpath_code gridpath_crowd_state(const gridpath_crowd* crowd, gridpath_unit unit,
                                   gridpath_unit_state* state) {
  return guarded([&] {
    const UnitState own = non_null(crowd).state(unit);
    non_null(state) = {cell_of(own.at), static_cast<int32_t>(own.status), own.routes};
  });
}

gridpath_code gridpath_crowd_route(gridpath_crowd* crowd, gridpath_unit unit,
                                   const gridpath_cell** cells, size_t* count) {
  return guarded(
      [&] { write_array(non_null(crowd).last_route = non_null(crowd).route(unit), cells, count); });
}

gridpath_code gridpath_crowd_unit_at(const gridpath_crowd* crowd, gridpath_cell cell,
                                     gridpath_unit* unit) {
  return guarded(
      [&] { non_null(unit) = non_null(crowd).unit_at(point_of(cell)).value_or(UINT32_MAX); });
}

gridpath_code gridpath_crowd_units(gridpath_crowd* crowd, const gridpath_unit** units,
                                   size_t* count) {
  return guarded([&] {
    non_null(crowd).last_units = non_null(crowd).units();
    non_null(units) = crowd->last_units.data();
    non_null(count) = crowd->last_units.size();
  });
}

gridpath_code gridpath_crowd_save(gridpath_crowd* crowd, const void** bytes, size_t* size) {
  return guarded([&] {
    non_null(crowd).last_saved = non_null(crowd).save();
    non_null(bytes) = crowd->last_saved.data();
    non_null(size) = crowd->last_saved.size();
  });
}

gridpath_code gridpath_crowd_restore(const void* bytes, size_t size, gridpath_crowd** made) {
  return create(made, [&] {
    return new gridpath_crowd(Crowd::restore(non_null(static_cast<const std::byte*>(bytes), size)));
  });
}
