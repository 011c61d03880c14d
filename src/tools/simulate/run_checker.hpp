#pragma once

#include "check/checker.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// Plays the paths of a run against the world's rules, sharing no logic with the simulation: each
/// step is legal, no two units share a cell, swap or cross, none enters a closed cell, an idle one
/// never moves, and one that has arrived or caught stands where it should.
[[nodiscard]] Fault check_run(const World& world, const WorldRun& run);

}  // namespace gridpath
