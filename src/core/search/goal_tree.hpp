#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "grid/area.hpp"

namespace gridpath {

/// The squares around any number of goals, in a tree of bounding boxes.
class GoalTree {
 public:
  void assign(std::span<const Point> goals, int within);

  /// The least `measure` of the gap from a cell to a square. It must not fall as a gap grows.
  template <class Measure>
  [[nodiscard]] double least(Point at, const Measure& measure) const {
    return least_below(0, goals_.size(), at, measure, std::numeric_limits<double>::infinity());
  }

  [[nodiscard]] bool contains(Point at) const {
    const auto is_outside = [](Point gap) { return gap == Point{} ? 0.0 : 1.0; };
    return least_below(0, goals_.size(), at, is_outside, 1) == 0;
  }

 private:
  static Point gap_to(Area box, Point at) {
    return {std::max({0, box.first.x - at.x, at.x - box.end.x + 1}),
            std::max({0, box.first.y - at.y, at.y - box.end.y + 1})};
  }

  /// The node at a place has so many goals. Its first half follows it, and then its second.
  void build(std::size_t node, std::span<Point> goals, int within);

  template <class Measure>
  [[nodiscard]] double least_below(std::size_t node, std::size_t count, Point at,
                                   const Measure& measure, double best) const {
    const double bound = measure(gap_to(boxes_[node], at));
    if (bound >= best || count == 1) {
      return std::min(bound, best);
    }
    std::pair nearer(node + 1, count / 2);
    std::pair further(node + (2 * nearer.second), count - nearer.second);
    if (manhattan(gap_to(boxes_[further.first], at)) <
        manhattan(gap_to(boxes_[nearer.first], at))) {
      std::swap(nearer, further);
    }
    best = least_below(nearer.first, nearer.second, at, measure, best);
    return least_below(further.first, further.second, at, measure, best);
  }

  /// The arguments of the last `assign`, so that a search which begins again builds nothing.
  std::vector<Point> given_;
  int within_ = 0;
  std::vector<Point> goals_;
  std::vector<Area> boxes_;
};

}  // namespace gridpath
