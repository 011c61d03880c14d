#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Jump point search (Harabor and Grastien, 2011 and 2014). Of all equally short paths it follows
/// only the canonical one, and queues only the cells where that bends around a corner. Shortest on
/// plain maps.
[[nodiscard]] Algorithm jps_algorithm();

}  // namespace gridpath
