#pragma once

#include <vector>

#include "algorithms/anyangle/tree_grower.hpp"

namespace gridpath::plane {

/// The next hubs, best first: greedily, by the paths of the sampled trees that each lies on
/// (Delling et al., 2014). It stops once so many are covered that the sample says little, unless it
/// is whole.
[[nodiscard]] std::vector<CornerId> pick_hubs(std::vector<std::vector<Branch>> trees,
                                              CornerId corner_count, bool is_whole);

}  // namespace gridpath::plane
