#pragma once

#include <cstdint>
#include <memory>

#include "gridpath/world/planner.hpp"
#include "gridpath/world/repair/router.hpp"
#include "gridpath/world/situation.hpp"

namespace gridpath {

/// Each unit plans alone, with the cells that others stand on or are about to enter as walls. When
/// its path is cut, it keeps the part before the cut and plans the rest again.
[[nodiscard]] std::unique_ptr<Planner> make_repair_planner(Situation& situation,
                                                           std::unique_ptr<Router> router,
                                                           std::uint64_t seed);

}  // namespace gridpath
