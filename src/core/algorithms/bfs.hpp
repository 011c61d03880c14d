#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Breadth-first search (Lee, 1961): a wave spreads from the start, and each cell remembers the
/// direction in which it came. The path has the fewest steps; costs only price it.
[[nodiscard]] Algorithm bfs_algorithm();

}  // namespace gridpath
