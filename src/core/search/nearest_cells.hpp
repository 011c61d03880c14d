#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "support/overhead_budget.hpp"

namespace gridpath {

class LiveRegions;
class MoveGraph;

/// Finds the cells of a start's region that are nearest to any goal in a straight line, which is
/// where a partial path ends. It reads the rows around each goal, from the inside out.
class NearestCells {
 public:
  NearestCells(const MoveGraph& graph, const LiveRegions* regions)
      : graph_(&graph), regions_(regions) {}

  /// Starts a scan. A goal stands for the cells at most `within` columns and rows from it. Cells
  /// whose squared distance is above `most` are skipped. The goals must outlive the scan.
  void start(Point from, std::span<const Point> goals, int within,
             int most = std::numeric_limits<int>::max());
  /// Scans within the budget, and returns true once done. A cell at distance 0 ends the scan.
  bool advance(OverheadBudget& overhead);

  [[nodiscard]] std::span<const Point> cells() const { return cells_; }
  /// Returns the squared distance from `cells()` to the nearest goal.
  [[nodiscard]] int goal_distance() const { return goal_distance_; }

 private:
  void read_row(Area square, int y, OverheadBudget& overhead);
  /// Reads along the row from `at` while cells are near enough, and returns how many it has read.
  int read_cells(Area square, Point at, int x_step, OverheadBudget& overhead);

  const MoveGraph* graph_;
  const LiveRegions* regions_;
  Point from_;
  /// These goals are left to scan. The next rows to read lie `rows_away_` above and below the
  /// first.
  std::span<const Point> goals_;
  int rows_away_ = 0;
  int within_ = 0;
  std::vector<Point> cells_;
  int goal_distance_ = 0;
};

}  // namespace gridpath
