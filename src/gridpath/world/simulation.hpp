#pragma once

#include "gridpath/world/planner.hpp"
#include "gridpath/world/run.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

struct SimulationSettings {
  PlannerSettings planner;
  int most_ticks = 10'000;
  bool keeps_plans = false;
};

/// Moves the units tick by tick, until all have settled and no one-off event remains, until they
/// get nowhere, or until the last tick. The world must be playable.
[[nodiscard]] WorldRun simulate(const World& world, const SimulationSettings& settings);

}  // namespace gridpath
