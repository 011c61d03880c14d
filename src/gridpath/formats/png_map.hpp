#pragma once

#include <string>

#include "gridpath/files/input_file.hpp"
#include "gridpath/formats/read_options.hpp"

namespace gridpath {

/// Reads a picture with a pixel for each cell, in which walls are dark.
[[nodiscard]] LoadedMap read_png_map(InputFile& input, const ReadOptions& options);

/// Black walls on white.
[[nodiscard]] std::string write_png_map(const Grid& grid);

}  // namespace gridpath
