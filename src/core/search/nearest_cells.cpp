#include "search/nearest_cells.hpp"

#include <algorithm>
#include <utility>

#include "grid/live_regions.hpp"
#include "grid/move_graph.hpp"

namespace gridpath {

void NearestCells::start(Point from, std::span<const Point> goals, int within, int most) {
  from_ = from;
  goals_ = goals;
  rows_away_ = 0;
  within_ = within;
  cells_.clear();
  goal_distance_ = most;
}

bool NearestCells::advance(OverheadBudget& overhead) {
  const Extent map = graph_->extent();
  while (!goals_.empty() && (goal_distance_ > 0 || cells_.empty())) {
    if (overhead.is_spent()) {
      return false;
    }
    const Point goal = goals_.front();
    const Area square = square_at(goal, 1).grown(within_, within_, map);
    const int gap = std::max(0, rows_away_ - within_);
    if (gap * gap > goal_distance_ || rows_away_ > std::max(goal.y, map.height - 1 - goal.y)) {
      goals_ = goals_.subspan(1);
      rows_away_ = 0;
      continue;
    }
    read_row(square, goal.y + rows_away_, overhead);
    if (rows_away_ > 0) {
      read_row(square, goal.y - rows_away_, overhead);
    }
    ++rows_away_;
  }
  return true;
}

void NearestCells::read_row(Area square, int y, OverheadBudget& overhead) {
  if (y >= 0 && y < graph_->extent().height) {
    const int cells = read_cells(square, {square.first.x, y}, 1, overhead) +
                      read_cells(square, {square.first.x - 1, y}, -1, overhead);
    overhead.spend(1 + (cells / OverheadBudget::entries_per_unit));
  }
}

int NearestCells::read_cells(Area square, Point at, int x_step, OverheadBudget& overhead) {
  int count = 0;
  bool was_open = false;
  bool is_joined = false;
  for (; graph_->extent().contains(at); at.x += x_step, ++count) {
    const int goal_distance = squared_length(square.nearest_to(at) - at);
    if (goal_distance > goal_distance_ || (goal_distance_ == 0 && !cells_.empty())) {
      break;
    }
    const bool is_open = graph_->open().test(at);
    if (std::exchange(was_open, is_open) != is_open) {  // Open cells side by side share a region.
      is_joined = is_open && (regions_ == nullptr || regions_->may_connect(from_, at));
      overhead.spend(is_open ? 1 : 0);
    }
    if (is_joined) {
      if (std::exchange(goal_distance_, goal_distance) != goal_distance) {
        cells_.clear();
      }
      cells_.push_back(at);
    }
  }
  return count;
}

}  // namespace gridpath
