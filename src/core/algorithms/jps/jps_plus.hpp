#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// JPS+ (Harabor and Grastien, 2014) is jump point search with every jump worked out beforehand.
/// Shortest on plain maps, with 8 moves that cut no corners.
[[nodiscard]] Algorithm jps_plus_algorithm();

}  // namespace gridpath
