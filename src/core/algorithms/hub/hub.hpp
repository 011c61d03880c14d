#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Returns the catalog entry of "hub", which finds shortest paths by hub labels (Abraham et al.,
/// 2012). Each node stores its distance to a few hubs, chosen so that any two nodes share a hub on
/// a shortest path between them. The nodes are the corners of walls if shortest paths bend only
/// there, and otherwise all open cells.
[[nodiscard]] Algorithm hub_algorithm();

}  // namespace gridpath
