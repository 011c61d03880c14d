#pragma once

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads an ASCII grid of ESRI or GRASS. Unless `options` say otherwise, its numbers are costs.
[[nodiscard]] LoadedMap read_esri_grid(InputFile& input, const ReadOptions& options);

}  // namespace gridpath
