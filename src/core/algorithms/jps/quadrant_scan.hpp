#pragma once

#include "algorithms/jps/jump.hpp"
#include "algorithms/jps/quadrant.hpp"
#include "algorithms/jps/stop_map.hpp"

namespace gridpath {

/// Walks from a cell along the quadrant's diagonal, scans both straight directions from every cell
/// on the way, the first included, and writes a list of jumps. Their notes are the quadrants into
/// which a path may bend there. Returns the last entry.
using QuadrantScan = const Jump*(const StopMaps& stops, Point from, Quadrant quadrant, Jump* list);

/// The version for the vector level in use.
[[nodiscard]] QuadrantScan* quadrant_scan();

/// The entries that a list needs room for.
[[nodiscard]] inline std::size_t longest_jump_list(Extent extent) {
  return 2 * (std::min(extent.width, extent.height) + StopMap::most_lanes);
}

}  // namespace gridpath
