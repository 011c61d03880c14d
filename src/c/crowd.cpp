#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct gridpath_crowd_plan : CrowdPlan {};

gridpath_code gridpath_crowd_plan_new(const gridpath_grid* grid, const gridpath_cell* starts,
                                      const gridpath_cell* goals, size_t count,
                                      const gridpath_crowd_options* options,
                                      gridpath_crowd_plan** made) {
  return guarded([&] {
    given(made) = nullptr;
    const gridpath_crowd_options known = options_from(options);
    std::vector<Journey> journeys;
    for (const Point start : points_of(starts, count)) {
      journeys.push_back({start, points_of(goals, count)[journeys.size()]});
    }
    const CrowdOptions asked{
        .time_limit = known.time_limit == 0 ? std::nullopt : std::optional(known.time_limit),
        .seed = known.seed,
        .workers = {known.threads},
        .should_stop = [&] {
          return known.should_stop != nullptr && known.should_stop(known.user) != 0;
        }};
    const std::vector<double> table =
        table_from(given(grid).cost_of_class, given(grid).class_count);
    *made = new gridpath_crowd_plan{plan_crowd(view_of(*grid, table), journeys, asked)};
  });
}

void gridpath_crowd_plan_free(gridpath_crowd_plan* plan) { delete plan; }

gridpath_code gridpath_crowd_plan_result(const gridpath_crowd_plan* plan,
                                         gridpath_crowd_result* result) {
  return guarded([&] {
    const CrowdPlan& own = given(plan);
    given(result) = {static_cast<int32_t>(own.status),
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
    if (unit >= given(plan).paths.size()) {
      throw Error("the plan has no path for that unit");
    }
    hand_over(plan->paths[unit], cells, count);
  });
}
