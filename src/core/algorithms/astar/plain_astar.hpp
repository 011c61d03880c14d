#pragma once

#include <memory>

#include "search/online_index.hpp"
#include "search/solver.hpp"
#include "search/step_costs.hpp"

namespace gridpath {

/// Best-first search from cell to neighbouring cell: the engine of A*, Dijkstra and greedy.
std::unique_ptr<Solver> make_astar_solver(const OnlineIndex& index, SearchOrder order);

}  // namespace gridpath
