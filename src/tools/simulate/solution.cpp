#include "simulate/solution.hpp"

#include <algorithm>

namespace gridpath {

void add_up(const World& world, Prospects& prospects, WorldRun& run) {
  for (std::size_t number = 0; number < run.units.size(); ++number) {
    UnitRun& unit = run.units[number];
    const int size = world.units[number].size;
    std::size_t end = unit.path.size();
    while (end > 1 && unit.path[end - 1] == unit.path[end - 2]) {
      --end;
    }
    run.makespan = std::max(run.makespan, static_cast<int>(end) - 1);
    // Waiting is free once a unit has come to stay where it should.
    for (std::size_t tick = 1; tick < (is_failure(unit.fate) ? unit.path.size() : end); ++tick) {
      const bool waits = unit.path[tick] == unit.path[tick - 1];
      unit.waits += waits ? 1 : 0;
      unit.cost += waits ? 1 : prospects.step_cost(size, unit.path[tick - 1], unit.path[tick]);
    }
    run.sum_of_costs += unit.cost;
    const Query trip{unit.path.front(), unit.path.back()};
    const int pauses = world.units[number].period - 1;
    run.lower_bound += prospects.least_cost(size, trip) +
                       (pauses > 0 ? pauses * prospects.fewest_steps(size, trip) : 0);
  }
}

JudgedSolution judge_solution(const World& world, std::vector<std::vector<Point>> paths) {
  JudgedSolution judged{.run = {.ticks = static_cast<int>(paths.front().size()) - 1}};
  for (std::vector<Point>& path : paths) {
    judged.run.units.push_back({.fate = Fate::arrived, .path = std::move(path)});
  }
  judged.fault = check_run(world, judged.run);
  if (!judged.fault) {
    Prospects prospects(world);
    add_up(world, prospects, judged.run);
  }
  return judged;
}

}  // namespace gridpath
