#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/anyangle/visibility_scanner.hpp"
#include "grid/path.hpp"
#include "support/page_array.hpp"

namespace gridpath::anyangle {

/// A distance is counted in units of 2^-34 of a cell, so that sums are exact.
using Distance = std::uint64_t;
inline constexpr double per_cell = 0x1p34;
/// This distance is longer than any path, and can be added to one without overflow.
inline constexpr Distance infinite_distance = Distance{1} << 62;

/// Returns the Euclidean length of an offset that is given in half cells.
[[nodiscard]] inline Distance distance_of(Point offset) {
  return static_cast<std::int64_t>(euclidean_length(offset) * (per_cell / 2));
}

using CornerId = std::uint32_t;
inline constexpr CornerId no_corner = ~CornerId{0};

/// A wall angle grows with the angle between a direction and the face of a corner's wall. It is 0
/// along the face, and `right_angle` at a right angle to it. A taut path can only turn toward the
/// wall, so it leaves a corner at no larger an angle than it arrived with.
using WallAngle = std::uint16_t;
inline constexpr unsigned right_angle = 0xffff;

/// This says on which side of a wall's corner a line passes, and at what angle to the wall.
struct Tangent {
  /// The line leaves over the wall's horizontal face or over its vertical face, or it meets the
  /// corner head on and cannot pass.
  enum Side : std::uint8_t { horizontal, vertical, head_on };

  Side side;
  WallAngle angle;
};

/// A corner is a point that has a wall in exactly one of its four cells. A shortest path bends
/// nowhere else. Like all points of this folder, it is counted in half cells.
struct Corner {
  PackedPoint point;
  /// This is the diagonal step toward the corner's wall, or zero if an edit has removed the corner.
  PackedPoint to_wall;

  [[nodiscard]] Tangent tangent_of(Point direction) const {
    const int x = direction.x * to_wall.x;
    const int y = direction.y * to_wall.y;
    if (x * y > 0 || x == y) {
      return {Tangent::head_on, 0};
    }
    const auto away = static_cast<unsigned>(-std::min(x, y));
    return {x > y ? Tangent::horizontal : Tangent::vertical,
            static_cast<WallAngle>(away * right_angle / static_cast<unsigned>(std::abs(x - y)))};
  }

  [[nodiscard]] Point quadrant_of(Tangent::Side side) const {
    return Point{to_wall.x, -to_wall.y} * (side == Tangent::horizontal ? 1 : -1);
  }
};

/// Returns a table index for a corner and the face of its wall along which a path passes it.
[[nodiscard]] constexpr std::uint32_t side_id(CornerId corner, Tangent::Side side) {
  return (2 * corner) + side;
}

/// An arc of the visibility graph is an unobstructed straight segment to a corner.
struct VisibilityArc {
  Distance length;
  CornerId corner;
  Tangent arrival;
};

/// This numbers the corners of a map. A corner keeps its number through every change of the map.
class CornerTable {
 public:
  explicit CornerTable(const MirroredMap& map);

  /// Examines the top left corner of `cell` again. Returns that corner's number if it has changed,
  /// and otherwise `no_corner`.
  CornerId update(Point cell);

  [[nodiscard]] CornerId size() const { return static_cast<CornerId>(corners_.size()); }
  [[nodiscard]] const Corner& operator[](CornerId corner) const { return corners_[corner]; }
  [[nodiscard]] const MirroredMap& map() const { return *map_; }
  [[nodiscard]] std::size_t bytes() const {
    return numbers_.bytes() + (corners_.size() * sizeof(Corner));
  }

  [[nodiscard]] CornerId id_at(Point point) const {
    return numbers_[extent_.index_of(cell_at(point))] - 1;
  }
  [[nodiscard]] VisibilityArc arc_to(Point from, Point point) const {
    const CornerId corner = id_at(point);
    return {distance_of(point - from), corner, corners_[corner].tangent_of(point - from)};
  }

 private:
  const MirroredMap* map_;
  Extent extent_;
  /// This holds 1 plus the number of each cell's top left corner, or 0 where there has never been a
  /// corner.
  PageArray<CornerId> numbers_;
  std::vector<Corner> corners_;
};

/// Appends `point` to `path`, in place of the last point if the path runs straight through that.
void add_point(Path& path, Point point);

}  // namespace gridpath::anyangle
