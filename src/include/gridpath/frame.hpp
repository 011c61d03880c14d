#pragma once

#include "gridpath/basics.hpp"

namespace gridpath {

/// A place in a map's own units, such as metres, with y up.
struct WorldPoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(WorldPoint, WorldPoint) = default;
};

/// Where a robot's map or a raster lies in the world. A search knows only cells: this takes places
/// and lengths to them and back. What it gives is rounded to a ten-millionth of a cell, so that
/// 0.15 m is 3 cells of 0.05 m.
struct Frame {
  /// The outer corner of the bottom left cell.
  WorldPoint origin;
  double cell_size = 1;
  /// The map is turned about its origin by so many radians, anticlockwise.
  double yaw = 0;
  /// In cells.
  int width = 0;
  int height = 0;

  /// A cell owns its left and lower edges. Throws an `Error` if the place is off the map.
  [[nodiscard]] Point cell_at(WorldPoint place) const;
  [[nodiscard]] WorldPoint centre_of(Point cell) const;
  [[nodiscard]] WorldPoint place_of(PlanePoint point) const;
  /// For a radius, a clearance's distance, or a cost.
  [[nodiscard]] double in_cells(double length) const;
  [[nodiscard]] double in_world(double cells) const;
};

}  // namespace gridpath
