#pragma once

#include "grid/path.hpp"

// A spot is a point of the plane, counted in half cells so that corners and centres are whole.

namespace gridpath {

[[nodiscard]] constexpr Point spot_of(Point cell, Anchor anchor) {
  return (cell * 2) + (anchor == Anchor::centre ? Point{1, 1} : Point{});
}

/// The cell that has the spot as its centre or its top left corner.
[[nodiscard]] constexpr Point cell_at(Point spot) { return {spot.x / 2, spot.y / 2}; }

[[nodiscard]] constexpr PlanePoint in_cells(Point spot) { return {spot.x / 2.0, spot.y / 2.0}; }

[[nodiscard]] inline double plane_length(PathView spots) { return euclidean_length(spots) / 2; }

}  // namespace gridpath
