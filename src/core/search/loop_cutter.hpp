#pragma once

#include <cstdint>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Makes a path of a walk that may cross and retrace itself. It keeps only when each cell was last
/// visited, since a walk can be hundreds of times longer than the map has cells.
class LoopCutter {
 public:
  explicit LoopCutter(const MoveGraph& graph)
      : graph_(&graph), last_visit_(graph.extent().cell_count()) {}

  void visit(Point cell) { last_visit_[graph_->extent().index_of(cell)] = ++visits_; }

  /// For the latest walk, which joins `ends`. From each cell the path steps to the neighbour that
  /// the walk was on last. That drops loops, and takes the diagonals that the rules allow.
  void cut(Query ends, Path& turns) const;

 private:
  const MoveGraph* graph_;
  /// Never cleared: the visits of earlier walks are older, so they lose every comparison.
  PageArray<std::uint64_t> last_visit_;
  std::uint64_t visits_ = 0;
};

}  // namespace gridpath
