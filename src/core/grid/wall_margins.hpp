#pragma once

#include <vector>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

// The margins of walls are the cells that `Rules::radius` closes and `Rules::clearance` makes dear.

namespace gridpath {

/// The costs of a window's cells, row by row.
void write_costs_with_margins(const Grid& grid, Rules rules, Area window,
                              std::vector<double>& costs);

[[nodiscard]] Grid with_margins(const Grid& grid, Rules rules);

}  // namespace gridpath
