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

/// Such a function is a `QuadrantScan` that writes a jump to each mark that it meets. A jump's note
/// holds the direction of its last step, plus `passing` if the scan has gone on past the mark.
using MarkedQuadrantScan = const Jump*(const MarkedStops& stops, Point from, Quadrant quadrant,
                                       Jump* list);
inline constexpr std::uint32_t passing = 8;

[[nodiscard]] MarkedQuadrantScan* marked_quadrant_scan();

/// Returns the most entries that a quadrant scan can write on a map of this size.
[[nodiscard]] inline std::size_t longest_jump_list(Extent extent) {
  return 2 * (std::min(extent.width, extent.height) + StopMap::most_lanes);
}

}  // namespace gridpath
