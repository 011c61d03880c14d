#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Hub labels on the map's corners. Each corner stores its distance to a few hubs, chosen so that
/// any two corners share one on a shortest path between them. A query looks up the jump points of
/// both ends and merges their labels. Shortest on plain maps, with 8 moves that cut no corners.
[[nodiscard]] Algorithm hub_algorithm();

}  // namespace gridpath
