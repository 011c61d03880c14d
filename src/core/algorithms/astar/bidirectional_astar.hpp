#pragma once

#include <memory>

#include "search/online_index.hpp"
#include "search/solver.hpp"
#include "search/step_costs.hpp"

namespace gridpath {

/// NBA* (Pijls and Post, 2009): two A* searches, one from each end, that close no cell twice. Their
/// first meeting need not lie on a shortest path, so they go on until the least estimate on either
/// side has reached the best meeting. A step costs the cell that it enters on the way to the goal,
/// whichever side takes it.
std::unique_ptr<Solver> make_bidirectional_solver(const OnlineIndex& index, SearchOrder order);

}  // namespace gridpath
