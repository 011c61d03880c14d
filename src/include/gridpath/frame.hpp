#pragma once

#include "gridpath/basics.hpp"

namespace gridpath {

/// This is a place in a map's own units, such as metres. Its y axis points up.
struct WorldPoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(WorldPoint, WorldPoint) = default;
};

/// A frame says where a robot's map or a raster lies in the world. Searches know only cells, so the
/// frame converts places and lengths to cells and back. It removes the noise of rounding, so that
/// 0.15 m is exactly 3 cells of 0.05 m.
struct Frame {
  /// The origin is the outer corner of the bottom left cell.
  WorldPoint origin;
  /// This is the width of a cell, in the units of places.
  double cell_size = 1;
  /// The map is turned anticlockwise about its origin by this many radians.
  double yaw = 0;
  /// The map's width and height are counted in cells.
  int width = 0;
  int height = 0;
  /// This is a cell's height over its width.
  double aspect = 1;
  /// If this is not 0, places are longitudes and latitudes in degrees, and lengths are in metres on
  /// a globe whose equator has this radius.
  double equator_radius = 0;
  /// This is false if lengths are known to be in another unit than the metre.
  bool has_metres = true;

  /// Returns what the length 1 of a search is in the world: a cell's width, at the equator if the
  /// map is in degrees.
  [[nodiscard]] double cell_length() const;
  /// Returns the rules with the `aspect` and the `latitudes` that give steps their true lengths,
  /// and with the `cell_size` if they have heights. Throws an `Error` if their `walk` needs metres.
  [[nodiscard]] Rules applied_to(Rules rules) const;

  /// Returns the cell that contains the place; a cell includes its left and lower edges. Throws an
  /// `Error` if the place is outside the map.
  [[nodiscard]] Point cell_at(WorldPoint place) const;
  /// Returns the place of a cell's centre.
  [[nodiscard]] WorldPoint centre_of(Point cell) const;
  /// Returns the place of a point of the plane, such as one from `Search::plane_path`.
  [[nodiscard]] WorldPoint place_of(PlanePoint point) const;
  /// Converts a length, such as a radius or a cost, from the world's units to cells.
  [[nodiscard]] double in_cells(double length) const;
  /// Converts a length or a cost from cells to the world's units.
  [[nodiscard]] double in_world(double cells) const;
};

}  // namespace gridpath
