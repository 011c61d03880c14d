#pragma once

#include <string>

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Reads an array of rows, an object with one under `grid`, or a Tiled map.
[[nodiscard]] LoadedMap read_json_map(InputFile& input, const ReadOptions& options);

/// An array of 0s and 1s for a plain map, and otherwise costs in an object that says so.
[[nodiscard]] std::string write_json_map(const Grid& grid);

}  // namespace gridpath
