#pragma once

#include <memory>

#include "gridpath/grid/grid.hpp"
#include "gridpath/search/heuristic.hpp"
#include "gridpath/search/index.hpp"

namespace gridpath {

/// The order in which nodes leave the open list: by g + weight * h, or by h alone.
struct SearchOrder {
  Heuristic heuristic = Heuristic::zero;
  double weight = 1;
  bool ignore_cost = false;
};

/// Best-first search from cell to neighbouring cell: the engine of A*, Dijkstra and greedy.
[[nodiscard]] std::unique_ptr<Index> make_step_search(const Grid& grid, Rules rules,
                                                      SearchOrder order);

}  // namespace gridpath
