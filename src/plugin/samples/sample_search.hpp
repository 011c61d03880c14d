// The sample plugins share this search, which is Dijkstra's algorithm with 8 moves that cut no
// corners.
#pragma once

#include <cmath>
#include <queue>
#include <tuple>
#include <vector>

namespace sample {

/// Searches its own copy of a map. The cell x,y has the number y * width + x.
struct Search {
  int width = 0;
  int height = 0;
  /// This holds the cost of entering each cell, or 0 for a wall.
  std::vector<double> costs;
  /// For each cell, this holds the next cell on the path to the goal, or -1.
  std::vector<int> next;

  [[nodiscard]] bool is_open(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height && costs[(y * width) + x] > 0;
  }

  void spread_from(int goal) {
    next.assign(costs.size(), -1);
    std::priority_queue<std::tuple<double, int, int>> open;
    open.emplace(0, goal, goal);
    while (!open.empty()) {
      const auto [negated_cost, cell, parent] = open.top();
      open.pop();
      if (next[cell] >= 0) {
        continue;
      }
      next[cell] = parent;
      for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const int dx = (neighbour % 3) - 1;
        const int dy = (neighbour / 3) - 1;
        const int x = cell % width;
        const int y = cell / width;
        if (is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy)) {
          open.emplace(negated_cost - (std::hypot(dx, dy) * costs[cell]), cell + (dy * width) + dx,
                       cell);
        }
      }
    }
  }

  /// Returns the point of a cell's number, as a struct of two coordinates.
  template <class Point>
  [[nodiscard]] Point point_at(int cell) const {
    using Coordinate = decltype(Point::x);
    return {static_cast<Coordinate>(cell % width), static_cast<Coordinate>(cell / width)};
  }

  /// Returns every cell of the shortest path, or none if there is no path.
  template <class Point>
  std::vector<Point> find_path(Point start, Point goal) {
    spread_from((goal.y * width) + goal.x);
    std::vector<Point> path;
    for (int cell = (start.y * width) + start.x, last = -1; next[cell] >= 0 && cell != last;
         last = cell, cell = next[cell]) {
      path.push_back(point_at<Point>(cell));
    }
    return path;
  }
};

}  // namespace sample
