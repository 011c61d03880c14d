#pragma once

#include <optional>
#include <string_view>

#include "gridpath/formats/line_reader.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

/// Reads `X,Y`. Throws an `Error` for anything else.
[[nodiscard]] Point parse_point(std::string_view text);

/// Reads `sx sy gx gy`, with spaces, tabs, commas or semicolons between them.
[[nodiscard]] Query parse_query(std::string_view line);

/// The next line of a list of queries that is neither blank nor a `#` comment.
[[nodiscard]] std::optional<std::string_view> next_query_line(LineReader& lines);

}  // namespace gridpath
