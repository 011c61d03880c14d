#pragma once

#include <string>

#include "report/json.hpp"

// These functions write a path in the formats of mapping and robotics programs.

namespace gridpath {

/// Returns a GeoJSON feature. Its line is the result's `path`, and its properties are the rest.
[[nodiscard]] Json path_feature(Json result);

/// Returns CSV with `x,y,yaw` for each `[x, y]`. The yaw, in radians from the x axis toward the y
/// axis, is that of the next step, and at the end that of the last.
[[nodiscard]] std::string poses_csv(const Json& path);

}  // namespace gridpath
