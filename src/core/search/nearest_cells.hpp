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

/// Finds the cells connected to a start that are nearest to any goal in a straight line, which is
/// where a partial path ends. It reads the rows around each goal, nearest rows first.
class NearestCells {
 public:
  NearestCells(const MoveGraph& graph, const LiveRegions* regions)
      : graph_(&graph), regions_(regions) {}

  /// Starts a scan for the cells connected to `from` that lie nearest to any of `goals`, which must
  /// outlive the scan. A goal includes the cells at most `within` columns and rows from it. Cells
  /// whose squared distance from a goal is above `most` are skipped.
  void start(Point from, std::span<const Point> goals, int within,
             int most = std::numeric_limits<int>::max());
  /// Scans until `overhead` is spent, and returns true once done. Finding a goal ends the scan.
  bool advance(OverheadBudget& overhead);

  [[nodiscard]] std::span<const Point> cells() const { return cells_; }
  /// Returns the squared distance from `cells()` to the nearest goal.
  [[nodiscard]] int goal_distance() const { return goal_distance_; }

 private:
  void read_row(Area square, int y, OverheadBudget& overhead);
  /// Scans from `at` by `x_step` until too far from the goal's `square`. Returns the cells read.
  int read_cells(Area square, Point at, int x_step, OverheadBudget& overhead);

  const MoveGraph* graph_;
  const LiveRegions* regions_;
  Point from_;
  /// These goals remain. The next rows to read are `rows_away_` above and below the first goal.
  std::span<const Point> goals_;
  int rows_away_ = 0;
  int within_ = 0;
  std::vector<Point> cells_;
  int goal_distance_ = 0;
};

}  // namespace gridpath
