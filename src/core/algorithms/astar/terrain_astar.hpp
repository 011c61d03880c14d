#pragma once

#include <memory>

#include "algorithms/astar/landmarks.hpp"
#include "search/online_index.hpp"
#include "search/step_costs.hpp"

namespace gridpath {

/// Best-first search from cell to cell with costs as doubles, for terrain, landmarks and any order
/// of ties. `landmarks` may be null.
[[nodiscard]] std::unique_ptr<Solver> make_terrain_astar(const OnlineIndex& index,
                                                         SearchOrder order,
                                                         const Landmarks* landmarks);

}  // namespace gridpath
