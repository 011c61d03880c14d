#pragma once

#include <algorithm>

#include "grid/extent.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Describes the cells from `first` up to, but not including, the column and row of `end`.
struct Area {
  Point first;
  Point end;

  [[nodiscard]] constexpr Extent extent() const { return {end.x - first.x, end.y - first.y}; }
  [[nodiscard]] constexpr bool contains(Point point) const {
    return extent().contains(point - first);
  }

  [[nodiscard]] constexpr bool overlaps(Area other) const {
    return first.x < other.end.x && other.first.x < end.x && first.y < other.end.y &&
           other.first.y < end.y;
  }

  [[nodiscard]] constexpr Point nearest_to(Point cell) const {
    return {std::clamp(cell.x, first.x, end.x - 1), std::clamp(cell.y, first.y, end.y - 1)};
  }

  /// Returns the smallest area that holds this one and the cell.
  [[nodiscard]] constexpr Area including(Point cell) const {
    return {{std::min(first.x, cell.x), std::min(first.y, cell.y)},
            {std::max(end.x, cell.x + 1), std::max(end.y, cell.y + 1)}};
  }

  /// Returns this area with `before` more cells to the left and above, and `after` more on the
  /// other two sides, cut to the map.
  [[nodiscard]] constexpr Area grown(int before, int after, Extent map) const {
    return {
        {std::clamp(first.x - before, 0, map.width), std::clamp(first.y - before, 0, map.height)},
        {std::clamp(end.x + after, 0, map.width), std::clamp(end.y + after, 0, map.height)}};
  }
};

constexpr Area whole(Extent map) { return {{0, 0}, {map.width, map.height}}; }
constexpr Area area_of(CellRect cells) {
  return {cells.corner, cells.corner + Point{cells.width, cells.height}};
}
constexpr Area square_at(Point corner, int side) { return {corner, corner + Point{side, side}}; }

template <class Visit>
void for_each_point(Area area, Visit visit) {
  for_each_point(area.extent(), [&](Point offset) { visit(area.first + offset); });
}

template <class Test>
[[nodiscard]] bool any_point_of(Area area, Test test) {
  for (int y = area.first.y; y < area.end.y; ++y) {
    for (int x = area.first.x; x < area.end.x; ++x) {
      if (test(Point{x, y})) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace gridpath
