#pragma once

#include "formats/json_entry.hpp"
#include "gridpath/basics.hpp"

namespace gridpath::tiled {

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
