#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "grid/direction.hpp"
#include "grid/extent.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Says where the cells of a map lie and which are neighbours, whatever their costs. The cells are
/// squares, hexagons or staggered diamonds, and opposite edges of the map may meet.
///
/// A step's *heading* is its compass direction in the plane. Only on squares is that always the
/// `Direction` of the change in column and row.
class Lattice {
 public:
  /// Throws an `Error` if the edges that are to meet do not fit each other.
  Lattice(Extent extent, Rules rules);

  [[nodiscard]] Extent extent() const { return extent_; }
  /// True if the cells are squares, and no edges meet.
  [[nodiscard]] bool is_flat_square() const { return is_square() && period_ == Point{}; }
  [[nodiscard]] bool is_square() const { return topology_ == Topology::square; }

  /// Returns the headings in which a unit may step.
  [[nodiscard]] DirectionSet headings() const { return headings_; }
  /// True if a step in this heading joins two cells that share only a corner. The two cells beside
  /// it then lie in the headings 45 degrees to its left and right.
  [[nodiscard]] bool is_corner_step(Direction heading) const { return corner_steps_.has(heading); }
  [[nodiscard]] double length(Direction heading) const {
    return is_corner_step(heading) ? corner_length_ : 1;
  }

  /// Returns the change in column and row of a step, before any edges that meet are counted.
  [[nodiscard]] Point offset(Point from, Direction heading) const {
    return is_square()
               ? step(heading)
               : cell_at(position(from) + (step(heading) * (is_diagonal(heading) ? 1 : 2))) - from;
  }
  /// Returns the cell to which a step leads, or nothing if it leaves the map.
  [[nodiscard]] std::optional<Point> neighbour(Point from, Direction heading) const;
  /// Returns the heading of the step between two cells, or nothing unless they are neighbours.
  [[nodiscard]] std::optional<Direction> heading_between(Point from, Point to) const;
  /// Returns the heading of the step that changes the column and row as `direction` says.
  [[nodiscard]] Direction heading_of(Point from, Direction direction) const {
    return is_square() ? direction
                       : direction_of(position(from + step(direction)) - position(from));
  }

  /// Returns the changes in column and row that the masks of a `MoveGraph` may hold for this cell.
  [[nodiscard]] DirectionSet mask_directions(Point from) const {
    return mask_directions_[is_shifted(from) ? 1 : 0];
  }
  /// Returns the headings of the steps from this cell that such a mask cannot hold: those that
  /// cross an edge of the map, and those between the corners of staggered cells.
  [[nodiscard]] DirectionSet extra_headings(Point from) const;

  /// Returns a cell's place in the plane. Where rows or columns are shifted by half a cell, it
  /// counts in half cells along them (doubled coordinates).
  [[nodiscard]] Point position(Point cell) const {
    const int shift = is_shifted(cell) ? 1 : 0;
    return {(cell.x * scale_.x) + (shift * (scale_.x - 1)),
            (cell.y * scale_.y) + (shift * (scale_.y - 1))};
  }
  [[nodiscard]] Point cell_at(Point position) const {
    return {position.x >> (scale_.x - 1), position.y >> (scale_.y - 1)};
  }
  /// Returns after what change of position the map repeats, with 0 for an axis that does not wrap.
  [[nodiscard]] Point period() const { return period_; }
  /// Returns how far apart two positions are along each axis, by the shorter way round.
  [[nodiscard]] Point gap(Point position, Point other) const {
    const auto along = [](int apart, int period) {
      return period == 0 ? apart : std::min(apart, period - apart);
    };
    return {along(std::abs(position.x - other.x), period_.x),
            along(std::abs(position.y - other.y), period_.y)};
  }
  /// Returns an offset on squares that takes the same steps as crossing this gap does, so that the
  /// heuristics for squares serve every lattice.
  [[nodiscard]] Point as_on_squares(Point gap) const {
    if (is_square()) {
      return gap;
    }
    if (is_staggered(topology_)) {
      return {(gap.x + gap.y) / 2, std::abs(gap.x - gap.y) / 2};
    }
    return {std::max(scale_.x == 2 ? gap.y : gap.x, (gap.x + gap.y) / 2), 0};
  }
  [[nodiscard]] Point steps_between(Point cell, Point other) const {
    return as_on_squares(gap(position(cell), position(other)));
  }
  /// Returns a whole number that is proportional to the square of a gap's length in the plane.
  [[nodiscard]] double squared_length(Point gap) const {
    return ((is_hexagonal(topology_) && scale_.x == 1 ? 3.0 : 1.0) * gap.x * gap.x) +
           ((is_hexagonal(topology_) && scale_.y == 1 ? 3.0 : 1.0) * gap.y * gap.y);
  }
  [[nodiscard]] double squared_distance(Point cell, Point other) const {
    return squared_length(gap(position(cell), position(other)));
  }
  /// Returns the length of the shortest path between two cells of an empty map.
  [[nodiscard]] double distance(Point from, Point to) const;

  /// Calls `visit` with each cell that shares an edge or a corner with this one.
  template <class Visit>
  void for_each_touching(Point cell, Visit visit) const {
    for (const Direction heading : touching_) {
      if (const std::optional<Point> other = neighbour(cell, heading)) {
        visit(*other);
      }
    }
  }

  /// Returns the cell nearest to `middle` in a straight line for which `accept` is true, and of
  /// several the one nearest to `from`. Returns nothing if that would take a look at cells more
  /// than `most_apart` columns or rows away.
  template <class Accept>
  [[nodiscard]] std::optional<Point> nearest_cell(Point middle, Point from, int most_apart,
                                                  Accept accept) const {
    const Point size{extent_.width, extent_.height};
    const Point before{period_.x == 0 ? middle.x : size.x / 2,
                       period_.y == 0 ? middle.y : size.y / 2};
    const Point after = size - before - Point{1, 1};
    std::optional<Point> best;
    std::pair least{wall, wall};
    for (int ring = 0; 1.0 * ring * ring <= least.first &&
                       ring <= std::max(longer_side(before), longer_side(after));
         ++ring) {
      if (ring > most_apart) {
        return std::nullopt;
      }
      for_each_offset_in_ring(ring, before, after, [&](Point offset) {
        const Point cell{(middle.x + offset.x + size.x) % size.x,
                         (middle.y + offset.y + size.y) % size.y};
        if (squared_distance(cell, middle) <= least.first && accept(cell)) {
          const std::pair distances{squared_distance(cell, middle), squared_distance(cell, from)};
          best = distances < least ? cell : best;
          least = std::min(least, distances);
        }
      });
    }
    return best;
  }

 private:
  /// Visits the offsets whose longer side is `ring`, and which lie between -`before` and `after`.
  static void for_each_offset_in_ring(int ring, Point before, Point after, auto visit) {
    for (int y = -std::min(ring, before.y); y <= std::min(ring, after.y); ++y) {
      const bool is_whole_row = std::abs(y) == ring;
      for (int x = is_whole_row ? -std::min(ring, before.x) : -ring; x <= std::min(ring, after.x);
           x += is_whole_row ? 1 : 2 * ring) {
        if (x >= -before.x) {
          visit(Point{x, y});
        }
      }
    }
  }

  [[nodiscard]] bool is_shifted(Point cell) const {
    return ((scale_.x == 2 ? cell.y : cell.x) & 1) == shifted_parity_;
  }

  Extent extent_;
  Topology topology_;
  /// This is 2 along the axis on which positions count half cells, and otherwise 1.
  Point scale_{1, 1};
  /// The rows or columns whose lowest bit is this are shifted.
  int shifted_parity_ = 1;
  Point period_;
  DirectionSet touching_ = all_directions;
  DirectionSet corner_steps_;
  DirectionSet headings_;
  double corner_length_;
  /// These are the `mask_directions` of a cell that is not shifted, and of one that is.
  std::array<DirectionSet, 2> mask_directions_{};
};

}  // namespace gridpath
