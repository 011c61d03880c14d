#include "gridpath/search/loop_cutter.hpp"

#include <algorithm>

#include "gridpath/grid/direction.hpp"

namespace gridpath {

void LoopCutter::cut(PathView walk, Path& turns) {
  const Extent extent = graph_->extent();
  for (std::size_t place = 0; place < walk.size(); ++place) {
    last_visit_[extent.index_of(walk[place])] = place + 1;
  }
  turns.clear();
  turns.push_back(walk.front());
  for (Point at = walk.front(); at != walk.back(); turns.add_leg_to(at)) {
    const CellIndex cell = extent.index_of(at);
    std::uint64_t latest = 0;
    for (const Direction direction : graph_->moves(cell)) {
      latest = std::max(latest, last_visit_[graph_->neighbour(cell, direction)]);
    }
    at = walk[latest - 1];
  }
  for (const Point point : walk) {
    last_visit_[extent.index_of(point)] = 0;
  }
}

}  // namespace gridpath
