#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/common/cell_for.hpp"
#include "formats/common/line_reader.hpp"
#include "formats/common/read_options.hpp"
#include "grid/point.hpp"
#include "gridpath/basics.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

// Given a frame, these functions read world coordinates and return the cells that hold them.

/// Reads `X,Y`. Throws an `Error` for anything else.
[[nodiscard]] Point parse_point(std::string_view text, const std::optional<Frame>& frame = {});

/// Reads `sx sy gx gy`, with spaces, tabs, commas or semicolons between them.
[[nodiscard]] Query parse_query(std::string_view line, const std::optional<Frame>& frame = {});

/// Returns the next line that is neither blank nor a `#` comment.
[[nodiscard]] std::optional<std::string_view> next_query_line(LineReader& lines);

/// Reads a line `x y` or `x,y` for each point, under an optional heading `x,y`, or else GeoJSON,
/// which is on the globe whenever the map is. Throws an `Error` if there are no points, or if one
/// lies off the map.
[[nodiscard]] std::vector<Point> read_points(const std::filesystem::path& path,
                                             const LoadedMap& map,
                                             const std::optional<Frame>& frame = {});

}  // namespace gridpath
