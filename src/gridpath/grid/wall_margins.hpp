#pragma once

#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/rules.hpp"

// The margins of walls are the cells that `Rules::radius` closes and `Rules::clearance` makes dear.

namespace gridpath {

/// The costs of a window's cells, row by row.
[[nodiscard]] std::vector<double> costs_with_margins(const Grid& grid, Rules rules, Area window);

[[nodiscard]] Grid with_margins(const Grid& grid, Rules rules);

}  // namespace gridpath
