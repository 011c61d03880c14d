#pragma once

#include <vector>

#include "formats/json/json_entry.hpp"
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

[[nodiscard]] inline Outline rectangle_of(PlanePoint size) {
  return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

/// Converts between Tiled's three coordinate systems. Objects are placed in *pixels* along the
/// map's own axes. Offsets, rotations and images are *on screen*. The grid is in *cells*.
struct Projection {
  enum class Kind : std::uint8_t { orthogonal, isometric, oblique };

  Kind kind = Kind::orthogonal;
  /// This is the width and height of a cell, in pixels.
  PlanePoint cell{1, 1};
  /// On an oblique map, each row is shifted right by `skew.x`, and each column down by `skew.y`.
  PlanePoint skew;

  /// Returns the map's orientation. Throws an `Error` if its cells do not form a square grid.
  [[nodiscard]] static Kind kind_of(const JsonEntry& map);
  /// Returns the map's projection. Throws an `Error` if the map does not give its cell size.
  [[nodiscard]] static Projection of(const JsonEntry& map);

  [[nodiscard]] PlanePoint on_screen(PlanePoint pixels) const;
  [[nodiscard]] PlanePoint in_cells(PlanePoint screen) const;
  /// Returns where on screen the image of a tile in cell 0,0 has its bottom left corner.
  [[nodiscard]] PlanePoint tile_anchor() const;
};

}  // namespace gridpath::tiled
