#pragma once

#include <vector>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

// A wall's margin is the cells that `Rules::radius` closes or `Rules::clearance` makes cost more.

namespace gridpath {

/// Replaces `costs` with those of `window`, row by row, after applying the radius and clearance.
void write_costs_with_margins(const Grid& grid, Rules rules, Area window,
                              std::vector<double>& costs);

[[nodiscard]] Grid with_margins(const Grid& grid, Rules rules);

}  // namespace gridpath
