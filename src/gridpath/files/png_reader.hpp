#pragma once

#include <cstdint>
#include <vector>

#include "gridpath/files/input_file.hpp"

namespace gridpath {

struct GreyPicture {
  int width = 0;
  int height = 0;
  /// Row by row, from 0 for black to 255 for white.
  std::vector<std::uint8_t> levels;
  bool has_transparency = false;
};

/// Reads any PNG as it looks on white paper. Samples count as stored, without gamma or profiles.
/// Throws an `Error` for a damaged file, or one with more than `longest_side` pixels a side.
[[nodiscard]] GreyPicture decode_png(InputFile& input, int longest_side);

}  // namespace gridpath
