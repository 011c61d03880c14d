#pragma once

#include <cstdint>

#include "grid/move_graph.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Holds the cell at which a jump ends, and a note that says how a search goes on from there. A
/// list of jumps ends with an entry whose note is `last`, at the last cell of the scanned diagonal.
struct Jump {
  static constexpr std::uint32_t last = ~std::uint32_t{0};

  PackedPoint at;
  std::uint32_t note;

  [[nodiscard]] bool is_last() const { return note == last; }
};

/// A quadrant is a diagonal with the straight direction on either side of it. It is named by its
/// left edge, so `north` is the quadrant from north to east, and a `DirectionSet` holds several.
using Quadrant = Direction;

[[nodiscard]] constexpr Direction diagonal_of(Quadrant quadrant) { return veer_right(quadrant); }

/// Returns a quadrant that contains `offset`.
[[nodiscard]] constexpr Quadrant quadrant_of(Point offset) {
  const auto westward = static_cast<unsigned>(offset.x < 0);
  const auto southward = static_cast<unsigned>(offset.y > 0);
  return static_cast<Quadrant>((2 * westward) + (westward ^ southward));
}

[[nodiscard]] constexpr DirectionSet directions_in(DirectionSet quadrants) {
  DirectionSet directions;
  for (const Quadrant quadrant : quadrants) {
    directions =
        directions | DirectionSet::of(quadrant, diagonal_of(quadrant), turned(quadrant, 1));
  }
  return directions;
}

/// Returns where a path from `from` to `to` turns if it goes diagonally first and then straight.
[[nodiscard]] inline Point bend_between(Point from, Point to) {
  return from + (sign(to - from) * shorter_side(to - from));
}

/// True if the diagonal-first path from `from` to `to` lies in `quadrant`, and leaves the diagonal
/// no later than at the cell `last`.
[[nodiscard]] inline bool bends_on_diagonal(Point from, Point last, Quadrant quadrant, Point to) {
  const Point diagonal = step(diagonal_of(quadrant));
  // This is negative outside the quadrant.
  const int steps = std::min((to.x - from.x) * diagonal.x, (to.y - from.y) * diagonal.y);
  return static_cast<unsigned>(steps) <= static_cast<unsigned>(std::abs(last.x - from.x));
}

/// Returns the quadrants into which a path may bend at a jump point, where a side wall has ended.
[[nodiscard]] inline DirectionSet bends_at(const MoveGraph& graph, Point at, Direction arrival) {
  const CellIndex cell = graph.extent().index_of(at);
  const DirectionSet opened =
      graph.moves(cell) & ~graph.moves(graph.neighbour(cell, opposite(arrival)));
  const Direction left = turned(arrival, 3);
  const auto to_the_left = static_cast<unsigned>(opened.has(left));
  const auto to_the_right = static_cast<unsigned>(opened.has(turned(arrival, 1)));
  return {static_cast<std::uint8_t>((to_the_left << left) | (to_the_right << arrival))};
}

}  // namespace gridpath
