#pragma once

#include <optional>
#include <vector>

#include "grid/grid.hpp"

namespace gridpath::cli {

/// The start, and then the goals. An end that was not given is put far off, where there is a path.
/// Throws an `Error` for one outside the map.
[[nodiscard]] std::vector<Point> first_ends(const Grid& grid, Rules rules,
                                            std::optional<Point> start, std::vector<Point> goals);

}  // namespace gridpath::cli
