#pragma once

#include <string>

#include "gridpath/draw/scene.hpp"
#include "gridpath/simulation/run.hpp"
#include "gridpath/simulation/world.hpp"

namespace gridpath {

/// The viewer, playing a run that has kept its plans.
[[nodiscard]] std::string replay_page(const std::string& title, const World& world,
                                      const WorldRun& run, const std::string& planner,
                                      const PageCommand& solve_command);

}  // namespace gridpath
