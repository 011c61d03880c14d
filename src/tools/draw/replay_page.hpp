#pragma once

#include <string>

#include "draw/scene.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"

namespace gridpath {

/// Returns an HTML page that plays back a simulation, which must have run with `keeps_plans` set.
[[nodiscard]] std::string replay_page(const std::string& title, const World& world,
                                      const WorldRun& run, const std::string& planner,
                                      const PageCommand& solve_command);

}  // namespace gridpath
