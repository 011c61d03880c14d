#pragma once

#include <string>

#include "report/json.hpp"

namespace gridpath {

/// Returns a GeoJSON feature. Its line is the result's `path`, and its properties are the rest.
[[nodiscard]] Json path_feature(Json result);

/// Returns CSV with `x,y,yaw` for each `[x, y]`. The yaw, in radians from the x axis toward the y
/// axis, is the direction to the next point. The last point repeats the previous yaw.
[[nodiscard]] std::string poses_csv(const Json& path);

}  // namespace gridpath
