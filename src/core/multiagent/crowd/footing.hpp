#pragma once

#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/terrain.hpp"

namespace gridpath::world {

/// How a unit of one size can move on a terrain, other units aside.
class Footing {
 public:
  Footing() = default;
  Footing(const Terrain& terrain, int size)
      : terrain_(&terrain), graph_(&terrain.graph(size)), size_(size) {}

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] int size() const { return size_; }

  [[nodiscard]] bool allows(Point from, Direction direction) const {
    return graph_->moves(from).has(direction) &&
           (!terrain_->has_bars() || !meets_bar(from, from + step(direction)));
  }
  /// A wait, or a legal step to a neighbour.
  [[nodiscard]] bool allows(Point from, Point to) const {
    return from == to || (longer_side(to - from) == 1 && allows(from, direction_of(to - from)));
  }
  [[nodiscard]] DirectionSet moves(Point from) const {
    DirectionSet legal = graph_->moves(from);
    for (const Direction direction : terrain_->has_bars() ? legal : DirectionSet()) {
      if (meets_bar(from, from + step(direction))) {
        legal = legal & ~DirectionSet::of(direction);
      }
    }
    return legal;
  }
  /// Whether a straight step leads from the side into a gap between two walls. Such a gap may be a
  /// door that has not moved yet.
  [[nodiscard]] bool enters_gap(Point from, Direction way) const {
    const DirectionSet sides = DirectionSet::of(turned(way, 1), turned(way, 3));
    return !is_diagonal(way) && graph_->moves(from).has(way) &&
           !(graph_->moves(from) & sides).empty() &&
           (graph_->moves(from + step(way)) & sides).empty();
  }

 private:
  [[nodiscard]] bool meets_bar(Point from, Point to) const {
    return any_point_of(square_at(to, size_), [&](Point cell) {
      return terrain_->is_barred(cell) && !square_at(from, size_).contains(cell);
    });
  }

  const Terrain* terrain_ = nullptr;
  const MoveGraph* graph_ = nullptr;
  int size_ = 0;
};

}  // namespace gridpath::world
