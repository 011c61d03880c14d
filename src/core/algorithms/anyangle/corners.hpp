#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/anyangle/scanner.hpp"
#include "grid/plane.hpp"
#include "support/page_array.hpp"

namespace gridpath::plane {

/// In 2^-34 of a cell, so that sums are exact.
using Distance = std::uint64_t;
inline constexpr double per_cell = 0x1p34;
/// Longer than any path, and safe to add to one.
inline constexpr Distance far = Distance{1} << 62;

[[nodiscard]] inline Distance distance_of(Point offset) {
  return static_cast<std::int64_t>(euclidean_length(offset) * (per_cell / 2));
}

using CornerId = std::uint32_t;
inline constexpr CornerId no_corner = ~CornerId{0};

/// How far a direction points away from the wall's face: 0 along it, and the most at a right angle.
/// A taut path can only turn toward the wall, so it leaves a corner with no more than it came with.
using Lean = std::uint16_t;
inline constexpr unsigned full_lean = 0xffff;

/// The way in which a direction passes a corner.
struct Bearing {
  /// It leaves over the wall's horizontal face, or its vertical one, or cannot pass.
  enum Side : std::uint8_t { horizontal, vertical, head_on };

  Side side;
  Lean lean;
};

/// A point with a wall in one of its four cells. A shortest path bends nowhere else.
struct Corner {
  PackedPoint spot;
  /// The diagonal step toward that wall; none if the point is a corner no longer.
  PackedPoint to_wall;

  [[nodiscard]] Bearing bearing_of(Point direction) const {
    const int x = direction.x * to_wall.x;
    const int y = direction.y * to_wall.y;
    if (x * y > 0 || x == y) {
      return {Bearing::head_on, 0};
    }
    const auto away = static_cast<unsigned>(-std::min(x, y));
    return {x > y ? Bearing::horizontal : Bearing::vertical,
            static_cast<Lean>(away * full_lean / static_cast<unsigned>(std::abs(x - y)))};
  }

  [[nodiscard]] Point quadrant_of(Bearing::Side side) const {
    return Point{to_wall.x, -to_wall.y} * (side == Bearing::horizontal ? 1 : -1);
  }
};

/// A side of a corner, as a place in tables.
[[nodiscard]] constexpr std::uint32_t side_id(CornerId corner, Bearing::Side side) {
  return (2 * corner) + side;
}

/// A free segment to a corner.
struct Sight {
  Distance length;
  CornerId corner;
  Bearing arrival;
};

/// A point keeps its number through every change of the map.
class CornerTable {
 public:
  explicit CornerTable(const Floor& floor);

  /// Looks at the top left corner of a cell again. Returns it if it has changed.
  CornerId update(Point cell);

  [[nodiscard]] CornerId size() const { return static_cast<CornerId>(corners_.size()); }
  [[nodiscard]] const Corner& operator[](CornerId corner) const { return corners_[corner]; }
  [[nodiscard]] const Floor& floor() const { return *floor_; }
  [[nodiscard]] std::size_t bytes() const {
    return numbers_.bytes() + (corners_.size() * sizeof(Corner));
  }

  [[nodiscard]] CornerId id_at(Point spot) const {
    return numbers_[extent_.index_of(cell_at(spot))] - 1;
  }
  [[nodiscard]] Sight sight_of(Point from, Point spot) const {
    const CornerId corner = id_at(spot);
    return {distance_of(spot - from), corner, corners_[corner].bearing_of(spot - from)};
  }

 private:
  const Floor* floor_;
  Extent extent_;
  /// From 1, for each cell's top left corner.
  PageArray<CornerId> numbers_;
  std::vector<Corner> corners_;
};

/// Adds a spot to a path, in place of the last if it carries straight on.
void add_spot(Path& path, Point spot);

}  // namespace gridpath::plane
