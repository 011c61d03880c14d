#pragma once

#include "gridpath/world/planner.hpp"
#include "gridpath/world/run.hpp"
#include "gridpath/world/stop_request.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

struct SimulationSettings {
  PlannerSettings planner;
  int most_ticks = 10'000;
  /// And the changes of doors, which only a replay needs too.
  bool keeps_plans = false;
  /// Heard in the middle of a tick as well, which is then dropped.
  StopRequest should_stop = [] { return false; };
};

/// Moves the units tick by tick, until all have settled and no one-off event remains, until they
/// get nowhere, until the last tick, or until it is told to stop. The world must be playable.
[[nodiscard]] WorldRun simulate(const World& world, const SimulationSettings& settings);

}  // namespace gridpath
