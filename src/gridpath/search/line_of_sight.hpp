#pragma once

#include "gridpath/grid/bit_matrix.hpp"

namespace gridpath {

/// Whether the segment between two cells' centres touches no wall, not even at a corner.
bool in_sight(const BitMatrix& open, Point from, Point to);

}  // namespace gridpath
