#pragma once

#include "grid/path.hpp"

namespace gridpath {

/// Replaces `cells` with every cell of the path whose turning points, one or more, are `turns`.
void fill_cells(PathView turns, Path& cells);

}  // namespace gridpath
