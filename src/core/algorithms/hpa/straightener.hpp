#pragma once

#include <vector>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Replaces stretches of a path with direct routes, where those are legal and no dearer.
class Straightener {
 public:
  explicit Straightener(const MoveGraph& graph) : graph_(&graph) {}

  /// The cells run from the goal to the start.
  void straighten(std::vector<PackedPoint>& cells);

 private:
  [[nodiscard]] double travel_cost(Point one, Point next) const;
  void square_dear_diagonals(std::vector<PackedPoint>& cells);
  void sweep(std::vector<PackedPoint>& cells);
  [[nodiscard]] bool is_shortcut(PathView cells, std::size_t first, std::size_t last) const;

  const MoveGraph* graph_;
  /// Whether the cells that are being swept are travelled from the last to the first.
  bool is_backward_ = false;
  std::vector<PackedPoint> straightened_;
  /// With terrain costs: the cost up to each cell.
  std::vector<double> costs_;
};

}  // namespace gridpath
