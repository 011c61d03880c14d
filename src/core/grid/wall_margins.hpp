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

/// Returns `with_margins` as a map for many units, which takes up to `max_fixed_point_cost`.
/// The `Error` names the map's `owner`, such as "a crowd", and gives the cost to `digits` digits.
[[nodiscard]] Grid with_checked_margins(const Grid& grid, Rules rules, std::string_view owner,
                                        int digits);

/// Returns the rules for a map to which the radius and the clearance have been applied already.
[[nodiscard]] constexpr Rules without_margins(Rules rules) {
  rules.radius = 0;
  rules.clearance = {};
  return rules;
}

}  // namespace gridpath
