#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Makes a path without loops from a sequence of steps that may cross and retrace itself. It stores
/// only when each cell was last visited, since there can be hundreds of steps for each cell.
class LoopCutter {
 public:
  explicit LoopCutter(const MoveGraph& graph)
      : graph_(&graph), last_visit_(graph.extent().cell_count()) {}

  void visit(Point cell) { last_visit_[graph_->extent().index_of(cell)] = ++visits_; }

  /// Writes to `turns` a path between `ends`, which the latest calls of `visit` must join. It
  /// always steps to the neighbour visited last, which drops loops and takes legal diagonals.
  void cut(Query ends, Path& turns) const {
    turns.clear();
    turns.push_back(ends.start);
    for (Point at = ends.start; at != ends.goal; turns.add_leg_to(at)) {
      const CellIndex cell = graph_->extent().index_of(at);
      std::pair<std::uint64_t, Direction> latest{0, north};
      for (const Direction direction : graph_->moves(cell)) {
        latest = std::max(latest, {last_visit_[graph_->neighbour(cell, direction)], direction});
      }
      at = at + step(latest.second);
    }
  }

 private:
  const MoveGraph* graph_;
  /// Holds when each cell was last visited. It is never cleared, since later visits always win.
  PageArray<std::uint64_t> last_visit_;
  std::uint64_t visits_ = 0;
};

}  // namespace gridpath
