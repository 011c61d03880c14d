#pragma once

#include "gridpath/crowd.hpp"
#include "multiagent/crowd/stepper.hpp"

namespace gridpath::world {

/// Plans all units' ways to their ends and has them follow that. The standard problem goes to the
/// planner that is made for it. Any other is played out on a copy, and the outcome refined.
PlanReport plan_ahead(Stepper& stepper, const CrowdOptions& options);

}  // namespace gridpath::world
