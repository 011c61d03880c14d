#pragma once

#include <vector>

#include "simulate/prospects.hpp"
#include "simulate/run_checker.hpp"

namespace gridpath {

/// Fills in the costs, the lower bound and the makespan from the units' legal paths and their
/// fates.
void add_up(const World& world, Prospects& prospects, WorldRun& run);

struct JudgedSolution {
  Fault fault;
  /// With its figures, unless there is a fault.
  WorldRun run;
};

/// `paths` has each unit's cell at each tick, and must take all to their goals.
[[nodiscard]] JudgedSolution judge_solution(const World& world,
                                            std::vector<std::vector<Point>> paths);

}  // namespace gridpath
