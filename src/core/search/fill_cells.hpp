#pragma once

#include "grid/path.hpp"

namespace gridpath {

/// Replaces `cells` with every cell along `turns`, which holds at least one point.
void fill_cells(PathView turns, Path& cells);

}  // namespace gridpath
