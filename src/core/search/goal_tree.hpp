#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "grid/area.hpp"
#include "grid/lattice.hpp"

namespace gridpath {

/// Finds the nearest of many goals by a tree of bounding boxes. A goal includes the cells that are
/// at most `within` cells from it, where cells that share an edge or a corner are 1 apart.
class GoalTree {
 public:
  /// The lattice must be the same in every call.
  void assign(const Lattice& lattice, std::span<const Point> goals, int within);

  /// Returns the distance from `at` to the nearest cell of any goal. `measure` turns a gap between
  /// two positions of the lattice into a distance, and must not fall as the gap grows.
  template <class Measure>
  [[nodiscard]] double least(Point at, const Measure& measure) const {
    return least_below(0, positions_.size(), position_of(at), measure,
                       std::numeric_limits<double>::infinity());
  }
  /// Returns the `Lattice::squared_length` from `at` to the nearest cell of any goal.
  [[nodiscard]] int squared_distance(Point at) const {
    return static_cast<int>(least(at, [this](Point gap) {
      return lattice_ ? lattice_->squared_length(gap) : squared_length(gap);
    }));
  }

  [[nodiscard]] bool contains(Point at) const {
    const auto is_outside = [](Point gap) { return gap == Point{} ? 0.0 : 1.0; };
    return least_below(0, positions_.size(), position_of(at), is_outside, 1) == 0;
  }
  /// Returns all cells of the goals, if the lattice is not `is_flat_square()`.
  [[nodiscard]] std::span<const Point> cells() const { return cells_; }

 private:
  static Point gap_to(Area box, Point at) {
    return {std::max({0, box.first.x - at.x, at.x - box.end.x + 1}),
            std::max({0, box.first.y - at.y, at.y - box.end.y + 1})};
  }
  [[nodiscard]] Point position_of(Point cell) const {
    return lattice_ ? lattice_->position(cell) : cell;
  }

  void list_cells(const Lattice& lattice);
  void list_positions(const Lattice& lattice);
  /// Stores at `node` the box around `goals`, widened by `within`, and then each half's subtree.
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

  /// These are the arguments of the last `assign`, so that a repeated call builds nothing.
  std::vector<Point> given_;
  int within_ = 0;
  /// This is set unless the lattice `is_flat_square()`, on which each goal is just one box.
  std::optional<Lattice> lattice_;
  std::vector<Point> cells_;
  std::vector<bool> is_listed_;
  std::vector<Point> positions_;
  std::vector<Area> boxes_;
};

}  // namespace gridpath
