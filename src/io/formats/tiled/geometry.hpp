#pragma once

#include <optional>
#include <utility>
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

/// Returns the whole part of `place`, kept from `low` to `high`.
[[nodiscard]] int clamped(double place, int low, int high);
/// Returns the x at which the line through two points, which is not level, has this `y`.
[[nodiscard]] double x_on_line(PlanePoint from, PlanePoint to, double y);
/// Returns the least and greatest x of the part of a segment that lies from `top` to `bottom`.
[[nodiscard]] std::optional<std::pair<double, double>> x_range_within(PlanePoint from,
                                                                      PlanePoint to, double top,
                                                                      double bottom);

/// Converts between Tiled's three coordinate systems. Objects are placed in *pixels* along the
/// map's own axes. Offsets, rotations and images are *on screen*. The grid is in *cells*.
struct Projection {
  enum class Kind : std::uint8_t { orthogonal, isometric, oblique, staggered, hexagonal };

  Kind kind = Kind::orthogonal;
  /// This is the width and height of a cell, in pixels.
  PlanePoint cell{1, 1};
  /// On an oblique map, each row is shifted right by `skew.x`, and each column down by `skew.y`.
  PlanePoint skew;
  /// On a staggered or hexagonal map, this is how many pixels apart its columns and its rows are.
  PlanePoint pitch;
  /// On a hexagonal map, this is the length of a hexagon's straight sides, as a share of the pitch.
  double side_share = 0;

  /// Returns the map's orientation. Throws an `Error` if it is none that Tiled has.
  [[nodiscard]] static Kind kind_of(const JsonEntry& map);
  /// Returns the topology of a grid whose cell 0,0 is the map's cell `origin`.
  [[nodiscard]] static Topology topology_of(const JsonEntry& map, Point origin = {});
  [[nodiscard]] bool has_shifted_lines() const { return kind >= Kind::staggered; }
  /// Returns the map's projection. Throws an `Error` if the map does not give its cell size.
  [[nodiscard]] static Projection of(const JsonEntry& map);

  [[nodiscard]] PlanePoint on_screen(PlanePoint pixels) const;
  /// The centre of cell x,y becomes x + 0.5, y + 0.5, or is half a cell on if its line is shifted.
  [[nodiscard]] PlanePoint in_cells(PlanePoint screen) const;
  /// Returns where on screen the image of a tile in cell 0,0 has its bottom left corner.
  [[nodiscard]] PlanePoint tile_anchor() const;
};

}  // namespace gridpath::tiled
