#pragma once

#include "files/input_file.hpp"
#include "files/picture.hpp"

namespace gridpath {

/// Reads the first picture of a PBM, PGM or PPM file, plain or raw.
void decode_netpbm(InputFile& input, const PixelRows& on_row);

}  // namespace gridpath
