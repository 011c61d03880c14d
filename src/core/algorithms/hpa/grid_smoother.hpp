#pragma once

#include <vector>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Replaces parts of a path with direct runs of steps, where those are legal and cost no more.
class GridSmoother {
 public:
  explicit GridSmoother(const MoveGraph& graph) : graph_(&graph) {}

  /// Smooths a path in place. Its cells run from the goal to the start.
  void smooth(std::vector<PackedPoint>& cells);

 private:
  [[nodiscard]] double travel_cost(Point one, Point next) const;
  void split_costly_diagonals(std::vector<PackedPoint>& cells);
  void sweep(std::vector<PackedPoint>& cells);
  [[nodiscard]] bool is_shortcut(PathView cells, std::size_t first, std::size_t last) const;

  const MoveGraph* graph_;
  /// True if the cells being smoothed are listed against the direction of travel.
  bool is_backward_ = false;
  std::vector<PackedPoint> smoothed_;
  /// On a map with costs, this holds the path's cost up to each of its cells.
  std::vector<double> costs_;
};

}  // namespace gridpath
