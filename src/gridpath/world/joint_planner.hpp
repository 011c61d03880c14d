#pragma once

#include <memory>

#include "gridpath/world/planner.hpp"

namespace gridpath {

/// Whether `plan_crowd` can plan this world whole: several units of one cell with goals of their
/// own, 4 moves, and no costs, chases, events or budget.
[[nodiscard]] bool suits_joint_planner(const World& world, const PlannerSettings& settings);

/// Follows one plan for all. If there is none, `reserve` takes as many units as it can.
[[nodiscard]] std::unique_ptr<Planner> make_joint_planner(const World& world, Situation& situation,
                                                          const PlannerSettings& settings);

}  // namespace gridpath
