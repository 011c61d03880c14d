#pragma once

#include <algorithm>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

/// The cells from `first` up to, but not including, the column and row of `end`.
struct Area {
  Point first;
  Point end;

  [[nodiscard]] constexpr Extent extent() const { return {end.x - first.x, end.y - first.y}; }
  [[nodiscard]] constexpr bool contains(Point point) const {
    return extent().contains(point - first);
  }

  /// With `before` more cells to the left and above, `after` more on the other sides, and cut to
  /// the map.
  [[nodiscard]] constexpr Area grown(int before, int after, Extent map) const {
    return {
        {std::clamp(first.x - before, 0, map.width), std::clamp(first.y - before, 0, map.height)},
        {std::clamp(end.x + after, 0, map.width), std::clamp(end.y + after, 0, map.height)}};
  }
};

constexpr Area square_at(Point corner, int side) { return {corner, corner + Point{side, side}}; }

template <class Visit>
void for_each_point(Area area, Visit visit) {
  for_each_point(area.extent(), [&](Point offset) { visit(area.first + offset); });
}

}  // namespace gridpath
