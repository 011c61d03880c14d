#pragma once

#include <string>

#include "draw/scene.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// Returns the viewer's HTML for a replay. The run must have been made with `keeps_plans`.
[[nodiscard]] std::string replay_page(const std::string& title, const World& world,
                                      const WorldRun& run, const std::string& planner,
                                      const PageCommand& solve_command);

}  // namespace gridpath
