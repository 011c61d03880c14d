#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "grid/point.hpp"

namespace gridpath {

inline constexpr int max_side = 16384;

/// A cell's index is its position in a table that is stored row by row.
using CellIndex = std::uint32_t;

struct Extent {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr bool contains(Point point) const {
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
  }
  [[nodiscard]] constexpr std::size_t cell_count() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  [[nodiscard]] constexpr CellIndex index_of(Point point) const {
    return static_cast<CellIndex>((point.y * width) + point.x);
  }

  [[nodiscard]] constexpr Point point_at(CellIndex cell) const {
    return {static_cast<int>(cell) % width, static_cast<int>(cell) / width};
  }

  friend constexpr bool operator==(Extent, Extent) = default;
};

/// Throws an `Error` unless both sides lie between 1 and `max_side`.
void require_valid(Extent extent);

/// Throws an `Error` unless the extent is valid and has `count` cells.
void require_cells(Extent extent, std::size_t count);

/// Parses `text` as a map's width or height, or throws an `Error` that calls the value `name`.
[[nodiscard]] int parse_side(std::string_view name, std::string_view text);

/// Throws an `Error` if an end lies outside the map. The message says if x and y look swapped.
void require_inside(Extent extent, Query query);
/// Throws an `Error` if the point lies outside the map. The message calls the point `role`.
void require_inside(Extent extent, Point point, std::string_view role);

/// Calls `visit` with every point, row by row.
template <class Visit>
void for_each_point(Extent extent, Visit visit) {
  for (int y = 0; y < extent.height; ++y) {
    for (int x = 0; x < extent.width; ++x) {
      visit(Point{x, y});
    }
  }
}

}  // namespace gridpath
