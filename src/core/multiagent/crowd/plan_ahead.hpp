#pragma once

#include "gridpath/crowd.hpp"
#include "multiagent/crowd/crowd_engine.hpp"

namespace gridpath::multiagent {

/// Plans all units' paths to their goals, and has the units follow them. Standard MAPF goes to
/// `solve_mapf`. Any other problem is simulated on a copy of the crowd, and then improved by LNS.
PlanReport plan_ahead(CrowdEngine& stepper, const CrowdOptions& options);

}  // namespace gridpath::multiagent
