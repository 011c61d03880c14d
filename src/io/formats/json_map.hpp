#pragma once

#include <string>

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads an array of rows, an object with such an array under `grid`, or a Tiled map.
[[nodiscard]] LoadedMap read_json_map(InputFile& input, const ReadOptions& options);

/// Returns a JSON array of 0s and 1s, or for a map with costs, an object with the costs.
[[nodiscard]] std::string write_json_map(const Grid& grid);

/// Reads IntGrid layers of one level, from an LDtk project or from the level's own file.
[[nodiscard]] LoadedMap read_ldtk_map(InputFile& input, const ReadOptions& options);

}  // namespace gridpath
