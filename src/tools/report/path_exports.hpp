#pragma once

#include <span>
#include <string>
#include <vector>

#include "grid/lattice.hpp"
#include "grid/path.hpp"
#include "report/json.hpp"

namespace gridpath {

/// Returns the positions in a path from which it takes a portal, or crosses edges that meet.
/// `links` are those from which it takes a link.
[[nodiscard]] std::vector<std::size_t> jumps_of(PathView path, std::span<const std::size_t> links,
                                                const Lattice& lattice);

/// Returns a GeoJSON feature. Its line is the result's `path`, and its properties are the rest. The
/// line has a gap after each position in `jumps`.
[[nodiscard]] Json path_feature(Json result, std::span<const std::size_t> jumps);

/// Returns CSV with `x,y,yaw` for each `[x, y]`. The yaw, in radians from the x axis toward the y
/// axis, is the direction to the point in `faced`. The last point repeats the previous yaw.
[[nodiscard]] std::string poses_csv(const Json& path, const Json& faced);

}  // namespace gridpath
