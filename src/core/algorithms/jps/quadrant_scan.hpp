#pragma once

#include "algorithms/jps/jump.hpp"
#include "algorithms/jps/stop_map.hpp"

namespace gridpath {

/// Such a function moves from a cell along the quadrant's diagonal, scans in both straight
/// directions from every cell, the first included, and writes the jumps to `list`. A jump's note
/// holds the quadrants into which a path may bend there. It returns the list's last entry.
using QuadrantScan = const Jump*(const StopMaps& stops, Point from, Quadrant quadrant, Jump* list);

/// Returns the `QuadrantScan` that is compiled for the SIMD instruction set in use.
[[nodiscard]] QuadrantScan* quadrant_scan();

/// Returns the most entries that a quadrant scan can write on a map of this size.
[[nodiscard]] inline std::size_t longest_jump_list(Extent extent) {
  return 2 * (std::min(extent.width, extent.height) + StopMap::most_lanes);
}

}  // namespace gridpath
