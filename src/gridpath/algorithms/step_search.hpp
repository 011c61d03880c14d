#pragma once

#include <memory>

#include "gridpath/search/online_index.hpp"
#include "gridpath/search/solver.hpp"
#include "gridpath/search/step_costs.hpp"

namespace gridpath {

/// Best-first search from cell to neighbouring cell: the engine of A*, Dijkstra and greedy.
std::unique_ptr<Solver> make_step_solver(const OnlineIndex& index, SearchOrder order);

}  // namespace gridpath
