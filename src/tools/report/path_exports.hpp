#pragma once

#include <string>

#include "report/json.hpp"

// A path as other kinds of program take it.

namespace gridpath {

/// A GeoJSON feature, whose line is the result's `path` and whose properties are its other members.
[[nodiscard]] Json path_feature(Json result);

/// `x,y,yaw` for each `[x, y]`. The yaw, in radians from the x axis toward the y axis, is that of
/// the next step, and at the end that of the last.
[[nodiscard]] std::string poses_csv(const Json& path);

}  // namespace gridpath
