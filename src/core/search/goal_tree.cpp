#include "search/goal_tree.hpp"

namespace gridpath {

void GoalTree::assign(const Lattice& lattice, std::span<const Point> goals, int within) {
  if (within == within_ && std::ranges::equal(goals, given_)) {
    return;
  }
  given_.assign(goals.begin(), goals.end());
  within_ = within;
  if (lattice.is_flat_square()) {
    positions_ = given_;
  } else {
    lattice_ = lattice;
    list_cells(lattice);
    list_positions(lattice);
  }
  boxes_.resize((2 * positions_.size()) - 1);
  build(0, positions_, lattice_ ? 0 : within);
}

/// This is a breadth-first search from the goals.
void GoalTree::list_cells(const Lattice& lattice) {
  if (within_ == 0) {
    cells_ = given_;
    return;
  }
  const Extent map = lattice.extent();
  is_listed_.resize(map.cell_count());
  cells_.clear();
  const auto add = [&](Point cell) {
    if (!is_listed_[map.index_of(cell)]) {
      is_listed_[map.index_of(cell)] = true;
      cells_.push_back(cell);
    }
  };
  std::ranges::for_each(given_, add);
  std::size_t next = 0;
  for (int ring = 0; ring < within_; ++ring) {
    for (const std::size_t end = cells_.size(); next < end; ++next) {
      lattice.for_each_touching(cells_[next], add);
    }
  }
  for (const Point cell : cells_) {
    is_listed_[map.index_of(cell)] = false;
  }
}

/// Where edges meet, each cell gets a copy beyond the edge from which it is farther.
void GoalTree::list_positions(const Lattice& lattice) {
  const auto beyond = [](int place, int period) {
    return 2 * place < period ? place + period : place - period;
  };
  const Point period = lattice.period();
  positions_.clear();
  for (const Point cell : cells_) {
    const Point own = lattice.position(cell);
    const Point copy{beyond(own.x, period.x), beyond(own.y, period.y)};
    positions_.push_back(own);
    if (copy != own) {
      positions_.push_back(copy);
    }
    if (period.x != 0 && period.y != 0) {
      positions_.insert(positions_.end(), {{own.x, copy.y}, {copy.x, own.y}});
    }
  }
}

void GoalTree::build(std::size_t node, std::span<Point> goals, int within) {
  const auto [left, right] = std::ranges::minmax(goals, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(goals, {}, &Point::y);
  boxes_[node] = {{left.x - within, top.y - within}, {right.x + within + 1, bottom.y + within + 1}};
  if (const std::size_t half = goals.size() / 2; half > 0) {
    std::ranges::nth_element(goals, goals.begin() + static_cast<std::ptrdiff_t>(half), {},
                             right.x - left.x > bottom.y - top.y ? &Point::x : &Point::y);
    build(node + 1, goals.first(half), within);
    build(node + (2 * half), goals.subspan(half), within);
  }
}

}  // namespace gridpath
