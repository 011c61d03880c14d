#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Returns the catalog entry of "anyangle", which runs A* on the visibility graph of wall corners.
[[nodiscard]] Algorithm anyangle_algorithm();
/// Returns the catalog entry of "anyangle-hub", which stores hub labels on the visibility graph.
[[nodiscard]] Algorithm anyangle_hub_algorithm();

}  // namespace gridpath
