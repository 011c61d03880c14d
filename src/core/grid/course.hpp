#pragma once

#include <vector>

#include "grid/point.hpp"

namespace gridpath {

/// Where a path must go, if that is more than to one cell.
struct Course {
  /// It passes these in order, and then ends at most `within` columns and rows from any goal.
  std::vector<Point> via;
  std::vector<Point> goals;
  int within = 0;

  [[nodiscard]] bool has_one_end() const { return goals.size() == 1 && within == 0; }
  [[nodiscard]] bool is_simple() const { return via.empty() && has_one_end(); }
};

}  // namespace gridpath
