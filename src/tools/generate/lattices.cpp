#include "generate/lattices.hpp"

#include <algorithm>
#include <vector>

#include "grid/direction.hpp"

namespace gridpath {
namespace {

/// Square chambers with walls one cell thick between them. Those at the edges may be cut short.
class Lattice {
 public:
  Lattice(Extent extent, int side) : grid_(extent), side_(side) {
    for_each_point(extent, [&](Point point) {
      if (point.x % pitch() == side || point.y % pitch() == side) {
        grid_.set_cost(point, wall);
      }
    });
  }

  [[nodiscard]] Extent chambers() const {
    return {(grid_.width() + side_) / pitch(), (grid_.height() + side_) / pitch()};
  }

  /// The cells of the wall between two neighbouring chambers.
  [[nodiscard]] std::vector<Point> wall_between(Point a, Point b) const {
    const Point across{std::abs(a.x - b.x), std::abs(a.y - b.y)};
    const Point along{across.y, across.x};
    const Point first =
        (Point{std::min(a.x, b.x), std::min(a.y, b.y)} * pitch()) + (across * side_);
    std::vector<Point> cells;
    for (int i = 0; i < side_ && grid_.extent().contains(first + (along * i)); ++i) {
      cells.push_back(first + (along * i));
    }
    return cells;
  }

  void open(Point cell) { grid_.set_cost(cell, 1); }
  Grid into_grid() && { return std::move(grid_); }

 private:
  [[nodiscard]] int pitch() const { return side_ + 1; }

  Grid grid_;
  int side_;
};

/// Calls `join` for each edge of a random depth-first spanning tree.
template <class Join>
void span_chambers(Extent chambers, Random& random, Join join) {
  std::vector<bool> visited(chambers.cell_count());
  std::vector<Point> trail{{0, 0}};
  std::vector<Point> unvisited;
  while (!trail.empty()) {
    const Point here = trail.back();
    visited[chambers.index_of(here)] = true;
    unvisited.clear();
    for (const Direction direction : straight_directions) {
      if (const Point next = here + step(direction);
          chambers.contains(next) && !visited[chambers.index_of(next)]) {
        unvisited.push_back(next);
      }
    }
    if (unvisited.empty()) {
      trail.pop_back();
    } else {
      trail.push_back(unvisited[random.below(unvisited.size())]);
      join(here, trail.back());
    }
  }
}

}  // namespace

Grid generate_maze(Extent extent, int corridor_width, Random& random) {
  Lattice lattice(extent, corridor_width);
  span_chambers(lattice.chambers(), random, [&](Point a, Point b) {
    for (const Point cell : lattice.wall_between(a, b)) {
      lattice.open(cell);
    }
  });
  return std::move(lattice).into_grid();
}

Grid generate_rooms(Extent extent, int room_side, Random& random) {
  constexpr double extra_door_chance = 0.5;
  Lattice lattice(extent, room_side);
  const auto add_door = [&](Point a, Point b) {
    const std::vector<Point> cells = lattice.wall_between(a, b);
    lattice.open(cells[random.below(cells.size())]);
  };
  span_chambers(lattice.chambers(), random, add_door);
  for_each_point(lattice.chambers(), [&](Point room) {
    for (const Point next : {room + step(east), room + step(south)}) {
      if (lattice.chambers().contains(next) && random.chance(extra_door_chance)) {
        add_door(room, next);
      }
    }
  });
  return std::move(lattice).into_grid();
}

}  // namespace gridpath
