#pragma once

#include <vector>

#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/path.hpp"

namespace gridpath {

/// Replaces stretches of a path with direct routes, where those are legal and no dearer.
class Straightener {
 public:
  explicit Straightener(const MoveGraph& graph) : graph_(&graph) {}

  void straighten(std::vector<PackedPoint>& cells);

 private:
  void sweep(std::vector<PackedPoint>& cells);
  [[nodiscard]] bool is_shortcut(PathView cells, std::size_t first, std::size_t last) const;

  const MoveGraph* graph_;
  std::vector<PackedPoint> straightened_;
  /// With terrain costs: the cost up to each cell.
  std::vector<double> costs_;
};

}  // namespace gridpath
