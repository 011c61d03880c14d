#pragma once

#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// True if the map and the rules leave so much of it at one cost that `jps` is the quickest search
/// without an index. On a map with terrain costs, this reads every cell twice.
[[nodiscard]] bool suits_jump_points(const Grid& grid, Rules rules);

}  // namespace gridpath
