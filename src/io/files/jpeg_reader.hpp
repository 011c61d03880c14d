#pragma once

#include "files/input_file.hpp"
#include "files/picture.hpp"

namespace gridpath {

/// Reads a JPEG as it is stored, and returns whether its Exif data asks to show it turned or
/// mirrored. Throws an `Error` for any damage.
bool decode_jpeg(InputFile& input, const PixelRows& on_row);

}  // namespace gridpath
