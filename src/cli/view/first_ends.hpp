#pragma once

#include <optional>

#include "gridpath/grid/grid.hpp"

namespace gridpath::cli {

/// The ends that were given. Any other is put far off, where there is a path. Throws an `Error` for
/// one outside the map.
[[nodiscard]] Query first_ends(const Grid& grid, Rules rules, std::optional<Point> start,
                               std::optional<Point> goal);

}  // namespace gridpath::cli
