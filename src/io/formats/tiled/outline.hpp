#pragma once

#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath::tiled {

/// Holds the corners of a polygon or a polyline. Curved shapes are approximated by polygons.
struct Outline {
  std::vector<PlanePoint> corners;
  /// True for a polyline, which has no inside and whose last corner is not joined to its first.
  bool is_line = false;

  template <class Move>
  [[nodiscard]] Outline moved(Move move) const {
    Outline outline = *this;
    for (PlanePoint& corner : outline.corners) {
      corner = move(corner);
    }
    return outline;
  }
};

/// Returns the rectangle from 0,0 to `size`.
[[nodiscard]] inline Outline rectangle_of(PlanePoint size) {
  return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

}  // namespace gridpath::tiled
