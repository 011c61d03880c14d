#pragma once

#include "check/checker.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// Returns the first fault in a run, sharing no logic with the simulation. Each step must be legal,
/// no two units may share a cell, swap or cross, none may enter a closed cell, an idle unit must
/// never move, and one that has arrived or caught another must be at its goal or beside that unit.
[[nodiscard]] Fault check_run(const World& world, const WorldRun& run);

}  // namespace gridpath
