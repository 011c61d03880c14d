#pragma once

#include <memory>

#include "gridpath/algorithms/landmarks.hpp"
#include "gridpath/search/online_index.hpp"
#include "gridpath/search/step_costs.hpp"

namespace gridpath {

/// Best-first search from cell to cell with costs as doubles, for terrain, landmarks and any order
/// of ties. `landmarks` may be null.
[[nodiscard]] std::unique_ptr<Solver> make_terrain_solver(const OnlineIndex& index,
                                                          SearchOrder order,
                                                          const Landmarks* landmarks);

}  // namespace gridpath
