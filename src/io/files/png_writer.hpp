#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace gridpath {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

/// Returns a PNG file. `pixels` holds, row by row, indexes into a palette of up to 256 colours.
std::string encode_png(std::span<const std::uint8_t> pixels, int width,
                       std::span<const Colour> palette);

}  // namespace gridpath
