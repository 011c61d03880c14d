#pragma once

#include <memory>

#include "gridpath/world/planner.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// Units plan through space and time around each other's reservations. One that finds no way plans
/// again together with those in its way, first in turn and then jointly. Spare effort goes into
/// planning small groups again for less (large neighbourhood search; Li et al., 2021).
[[nodiscard]] std::unique_ptr<Planner> make_reserve_planner(const World& world,
                                                            Situation& situation,
                                                            const PlannerSettings& settings);

}  // namespace gridpath
