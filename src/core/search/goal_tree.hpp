#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "grid/area.hpp"

namespace gridpath {

/// Finds the nearest of many goals by a tree of bounding boxes. Each goal is a square of cells.
class GoalTree {
 public:
  void assign(std::span<const Point> goals, int within) {
    if (within == within_ && std::ranges::equal(goals, given_)) {
      return;
    }
    given_.assign(goals.begin(), goals.end());
    within_ = within;
    goals_ = given_;
    boxes_.resize((2 * goals.size()) - 1);
    build(0, goals_, within);
  }

  /// Returns the distance from `at` to the nearest cell within range of any goal. `measure` turns
  /// an offset into a distance, and must not fall as the offset grows.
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

  /// Stores at `node` the box around `goals`, widened by `within`, and then each half's subtree.
  void build(std::size_t node, std::span<Point> goals, int within) {
    const auto [left, right] = std::ranges::minmax(goals, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(goals, {}, &Point::y);
    boxes_[node] = {{left.x - within, top.y - within},
                    {right.x + within + 1, bottom.y + within + 1}};
    if (const std::size_t half = goals.size() / 2; half > 0) {
      std::ranges::nth_element(goals, goals.begin() + static_cast<std::ptrdiff_t>(half), {},
                               right.x - left.x > bottom.y - top.y ? &Point::x : &Point::y);
      build(node + 1, goals.first(half), within);
      build(node + (2 * half), goals.subspan(half), within);
    }
  }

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

  /// These are the arguments of the last `assign`, so that a repeated call builds nothing.
  std::vector<Point> given_;
  int within_ = 0;
  std::vector<Point> goals_;
  std::vector<Area> boxes_;
};

}  // namespace gridpath
