#pragma once

#include <string>

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Reads a picture in `options.format`, with a pixel for each cell. Unless colours or costs are
/// asked for, walls are dark.
[[nodiscard]] LoadedMap read_picture_map(InputFile& input, const ReadOptions& options);

/// Returns a picture with black walls on white. So does `write_pgm_map`.
[[nodiscard]] std::string write_png_map(const Grid& grid);
[[nodiscard]] std::string write_pgm_map(const Grid& grid);

}  // namespace gridpath
