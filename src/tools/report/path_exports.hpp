#pragma once

#include <span>
#include <string>
#include <vector>

#include "grid/lattice.hpp"
#include "grid/path.hpp"
#include "gridpath/links.hpp"
#include "report/json.hpp"

namespace gridpath {

/// Returns the positions in a path from which it takes a portal, or crosses edges that meet.
[[nodiscard]] std::vector<std::size_t> jumps_of(PathView path, const Links* links,
                                                const Lattice& lattice);

/// Returns a GeoJSON feature whose line has a gap after each position in `jumps`.
[[nodiscard]] Json line_feature(const Json& path, std::span<const std::size_t> jumps,
                                Json properties);

/// Returns CSV with `x,y,yaw` for each `[x, y]`. The yaw, in radians from the x axis toward the y
/// axis, is the direction to the point in `faced`. The last point repeats the previous yaw.
[[nodiscard]] std::string poses_csv(const Json& path, const Json& faced);

}  // namespace gridpath
