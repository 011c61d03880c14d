#pragma once

#include <vector>

#include "gridpath/grid/grid.hpp"

namespace gridpath::microbench {

/// The baseline: A* as a careful programmer writes it from a textbook, for a plain map under the
/// default rules. `std::priority_queue`, flat arrays reset for each query, doubles, and the octile
/// heuristic.
class TextbookAstar {
 public:
  struct Result {
    double cost = wall;
    std::vector<Point> path;
  };

  explicit TextbookAstar(const Grid& grid) : grid_(&grid) {}

  [[nodiscard]] Result solve(Query query);

 private:
  [[nodiscard]] bool can_step(Point from, Point to) const;
  [[nodiscard]] Result result_for(Query query) const;

  const Grid* grid_;
  std::vector<double> cost_;
  std::vector<CellIndex> parent_;
  std::vector<char> closed_;
};

}  // namespace gridpath::microbench
