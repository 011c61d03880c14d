#pragma once

#include <memory>

#include "search/step_costs.hpp"

namespace gridpath {

/// Best-first search for what the faster ones leave out: turn costs, and any `Course`.
[[nodiscard]] std::unique_ptr<Solver> make_general_astar(const MoveGraph& graph,
                                                         const LiveRegions* regions,
                                                         SearchOrder order);

}  // namespace gridpath
