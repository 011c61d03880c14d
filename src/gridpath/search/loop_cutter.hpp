#pragma once

#include <cstdint>

#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/path.hpp"
#include "gridpath/support/page_array.hpp"

namespace gridpath {

/// Makes a path of a walk that may cross and retrace itself.
class LoopCutter {
 public:
  explicit LoopCutter(const MoveGraph& graph)
      : graph_(&graph), last_visit_(graph.extent().cell_count()) {}

  /// From each cell the path steps to the neighbour that the walk was on last. That drops loops,
  /// and takes the diagonals that the rules allow.
  void cut(PathView walk, Path& turns);

 private:
  const MoveGraph* graph_;
  /// From 1. All are 0 between calls.
  PageArray<std::uint64_t> last_visit_;
};

}  // namespace gridpath
