#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/terrain.hpp"

namespace gridpath {

/// How a unit of one size can move on a terrain, other units aside.
class Footing {
 public:
  Footing(const Terrain& terrain, int size)
      : terrain_(&terrain), graph_(&terrain.graph(size)), size_(size) {}

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] int size() const { return size_; }

  [[nodiscard]] bool allows(Point from, Direction direction) const {
    return graph_->moves(from).has(direction) &&
           (terrain_->barred_cells().empty() || !meets_bar(from, from + step(direction)));
  }

  /// The place of the first cell that a plan cannot step to, or the plan's size.
  [[nodiscard]] std::size_t legal_length(std::span<const Point> plan) const {
    std::size_t place = 1;
    while (place < plan.size() &&
           (plan[place] == plan[place - 1] ||
            allows(plan[place - 1], direction_of(plan[place] - plan[place - 1])))) {
      ++place;
    }
    return std::min(place, plan.size());
  }

 private:
  [[nodiscard]] bool meets_bar(Point from, Point to) const {
    return any_point_of(square_at(to, size_), [&](Point cell) {
      return terrain_->is_barred(cell) && !square_at(from, size_).contains(cell);
    });
  }

  const Terrain* terrain_;
  const MoveGraph* graph_;
  int size_;
};

}  // namespace gridpath
