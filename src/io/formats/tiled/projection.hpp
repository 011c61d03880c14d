#pragma once

#include "formats/json_entry.hpp"
#include "gridpath/basics.hpp"

namespace gridpath::tiled {

/// Converts between the three kinds of place in Tiled. Objects are placed in *pixels* along the
/// map's own axes. Offsets, rotations and images are *on screen*. The result is wanted in *cells*.
struct Projection {
  enum class Kind : std::uint8_t { orthogonal, isometric, oblique };

  Kind kind = Kind::orthogonal;
  /// The width and height of a cell.
  PlanePoint cell{1, 1};
  /// On an oblique map, how far each row lies to the right of the last, and each column below it.
  PlanePoint skew;

  /// Throws an `Error` for an orientation whose cells are no square grid.
  [[nodiscard]] static Kind kind_of(const JsonEntry& map);
  /// Throws an `Error` if the map does not give the size of its cells.
  [[nodiscard]] static Projection of(const JsonEntry& map);

  [[nodiscard]] PlanePoint on_screen(PlanePoint pixels) const;
  [[nodiscard]] PlanePoint in_cells(PlanePoint screen) const;
  /// Where on screen the image of a tile in the cell 0,0 has its bottom left corner.
  [[nodiscard]] PlanePoint tile_anchor() const;
};

}  // namespace gridpath::tiled
