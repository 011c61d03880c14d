#pragma once

#include "files/input_file.hpp"
#include "files/picture.hpp"

namespace gridpath {

/// Reads a Windows bitmap of any depth: plain, with bit fields, or with run-length encoding.
void decode_bmp(InputFile& input, const PixelRows& on_row);

}  // namespace gridpath
