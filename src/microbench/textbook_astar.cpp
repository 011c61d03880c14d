#include "microbench/textbook_astar.hpp"

#include <numbers>
#include <queue>

#include "gridpath/grid/direction.hpp"

namespace gridpath::microbench {
namespace {

struct Open {
  double estimate;
  Point at;

  bool operator>(const Open& other) const { return estimate > other.estimate; }
};

double octile(Point offset) {
  return longer_side(offset) + ((std::numbers::sqrt2 - 1) * shorter_side(offset));
}

}  // namespace

TextbookAstar::Result TextbookAstar::solve(Query query) {
  const Extent extent = grid_->extent();
  cost_.assign(extent.cell_count(), wall);
  parent_.assign(extent.cell_count(), 0);
  closed_.assign(extent.cell_count(), 0);
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
  cost_[extent.index_of(query.start)] = 0;
  open.push({0, query.start});

  while (!open.empty()) {
    const Point at = open.top().at;
    const CellIndex cell = extent.index_of(at);
    open.pop();
    if (at == query.goal) {
      return result_for(query);
    }
    if (closed_[cell] != 0) {
      continue;
    }
    closed_[cell] = 1;
    for (const Point offset : unit_steps) {
      const Point to = at + offset;
      const double cost = cost_[cell] + (shorter_side(offset) == 0 ? 1 : std::numbers::sqrt2);
      if (can_step(at, to) && closed_[extent.index_of(to)] == 0 &&
          cost < cost_[extent.index_of(to)]) {
        cost_[extent.index_of(to)] = cost;
        parent_[extent.index_of(to)] = cell;
        open.push({cost + octile(query.goal - to), to});
      }
    }
  }
  return {};
}

bool TextbookAstar::can_step(Point from, Point to) const {
  return grid_->is_free(to) && (from.x == to.x || from.y == to.y ||
                                (grid_->is_free({from.x, to.y}) && grid_->is_free({to.x, from.y})));
}

TextbookAstar::Result TextbookAstar::result_for(Query query) const {
  const Extent extent = grid_->extent();
  Result result{cost_[extent.index_of(query.goal)], {query.goal}};
  while (result.path.back() != query.start) {
    const auto parent = static_cast<int>(parent_[extent.index_of(result.path.back())]);
    result.path.push_back({parent % extent.width, parent / extent.width});
  }
  std::ranges::reverse(result.path);
  return result;
}

}  // namespace gridpath::microbench
