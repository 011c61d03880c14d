#pragma once

#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath::tiled {

/// A polygon or a polyline. Curved shapes become polygons.
struct Outline {
  std::vector<PlanePoint> corners;
  /// A polyline has no inside, and its last corner is not joined to its first.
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

/// From 0,0 to `size`.
[[nodiscard]] inline Outline rectangle_of(PlanePoint size) {
  return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

}  // namespace gridpath::tiled
