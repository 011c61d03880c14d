#pragma once

#include "grid/bit_matrix.hpp"

namespace gridpath {

/// Whether a path in the plane may join two spots, both corners or centres of the map's cells. An
/// end at which two walls meet is on the side of its own cell.
[[nodiscard]] bool sees_in_plane(const BitMatrix& open, Point from, Point to);

}  // namespace gridpath
