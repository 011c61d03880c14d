#pragma once

#include "files/input_file.hpp"
#include "files/picture.hpp"

namespace gridpath {

/// Reads any PNG. Grey of under 8 bits is scaled to 8. Throws an `Error` for a damaged file.
void decode_png(InputFile& input, const PixelRows& on_row);

}  // namespace gridpath
