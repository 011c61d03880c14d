#pragma once

#include "check/checker.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// Returns the first fault in a run, sharing no logic with the simulation. Each step must be legal,
/// no two units may share a cell, swap or cross, none may enter a closed cell, an idle unit must
/// never move, and one that has arrived or caught another must be at its goal or beside that unit.
/// In a lifelong run, each unit must have done as many tasks as `count_tasks` finds.
[[nodiscard]] Fault check_run(const World& world, const WorldRun& run);

/// Returns how many tasks each unit has done, by its path alone. A unit visits one cell of a task
/// at the end of each tick at most.
[[nodiscard]] std::vector<std::size_t> count_tasks(const Tasks& tasks, const WorldRun& run);

}  // namespace gridpath
