#pragma once

#include <optional>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "gridpath/elevation.hpp"

namespace gridpath {

/// Throws an `Error` unless there is one height for each cell of the map.
void require_same_shape(const Elevation& elevation, Extent map);

/// True if the rules have heights, but none for this cell of the map.
[[nodiscard]] bool lacks_height(Rules rules, Point cell);

/// Throws an `Error` if `cost` would open a cell that lacks a height.
void require_height_if_free(Rules rules, Point cell, double cost);

/// Returns the heights of an area of the map, or nothing if `elevation` is null.
[[nodiscard]] std::optional<Elevation> cut_out(const Elevation* elevation, Area area);

/// Makes a wall of each cell that lacks a height. Throws an `Error` if the heights have another
/// shape than the map. Does nothing if the rules have no heights.
void wall_missing_heights(Grid& grid, Rules rules);

}  // namespace gridpath
