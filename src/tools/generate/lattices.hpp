#pragma once

#include "generate/random.hpp"
#include "grid/grid.hpp"

namespace gridpath {

/// Corridors of the given width, with exactly one route between any two places.
[[nodiscard]] Grid generate_maze(Extent extent, int corridor_width, Random& random);

/// Square rooms, all connected, with a door in most of the walls between them.
[[nodiscard]] Grid generate_rooms(Extent extent, int room_side, Random& random);

}  // namespace gridpath
