#include "search/loop_cutter.hpp"

#include <algorithm>
#include <utility>

#include "grid/direction.hpp"

namespace gridpath {

void LoopCutter::cut(Query ends, Path& turns) const {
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

}  // namespace gridpath
