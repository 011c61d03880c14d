#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "support/upkeep.hpp"

namespace gridpath {

class LiveRegions;
class MoveGraph;

/// Finds the cells of a start's region that are nearest to any goal as the crow flies, which is
/// where a partial path ends. It reads the rows around each goal, from the inside out.
class NearestCells {
 public:
  NearestCells(const MoveGraph& graph, const LiveRegions* regions)
      : graph_(&graph), regions_(regions) {}

  /// A goal stands for the cells at most `within` columns and rows from it. Cells whose shortfall
  /// is above `most` are passed over. The goals must outlive the scan.
  void start(Point from, std::span<const Point> goals, int within,
             int most = std::numeric_limits<int>::max());
  /// Returns whether it is done. It stops at the first cell that is as good as a goal.
  bool advance(Upkeep& upkeep);

  [[nodiscard]] std::span<const Point> cells() const { return cells_; }
  /// Their squared distance from the nearest goal.
  [[nodiscard]] int shortfall() const { return shortfall_; }

 private:
  void read_row(Area square, int y, Upkeep& upkeep);
  /// Walks from `at` along its row for as long as cells are near enough, and returns how far.
  int read_cells(Area square, Point at, int way, Upkeep& upkeep);

  const MoveGraph* graph_;
  const LiveRegions* regions_;
  Point from_;
  /// The goals that are left. The next rows to read are so far above and below the first.
  std::span<const Point> goals_;
  int rows_away_ = 0;
  int within_ = 0;
  std::vector<Point> cells_;
  int shortfall_ = 0;
};

}  // namespace gridpath
