#pragma once

#include "generate/random.hpp"
#include "grid/grid.hpp"

namespace gridpath {

/// Open halls and passages between rounded masses of rock, like the maps of strategy games.
[[nodiscard]] Grid generate_caves(Extent extent, int grain, Random& random);

/// Lakes, and bands of ground whose cost rises with its height.
[[nodiscard]] Grid generate_terrain(Extent extent, int hill_size, Random& random);

}  // namespace gridpath
