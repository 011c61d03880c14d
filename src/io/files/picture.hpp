#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "files/input_file.hpp"
#include "grid/extent.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

/// Holds a pixel's samples as they are stored, without gamma correction or colour profiles.
struct Pixel {
  std::uint16_t red = 0;
  std::uint16_t green = 0;
  std::uint16_t blue = 0;
  std::uint16_t alpha = 0;
  /// This is the greatest value that a sample of this picture can have.
  std::uint16_t white = 0;

  /// Returns the pixel for 1 to 4 samples: grey, or red, green and blue, and then perhaps alpha.
  [[nodiscard]] static Pixel of(std::span<const std::uint16_t> samples, std::uint16_t white) {
    const std::size_t step = samples.size() > 2 ? 1 : 0;
    return {samples[0], samples[step], samples[2 * step],
            samples.size() % 2 == 0 ? samples.back() : white, white};
  }

  [[nodiscard]] bool is_opaque() const { return alpha == white; }
  /// Returns `sample` scaled to the range from 0 to 255.
  [[nodiscard]] unsigned as_byte(unsigned sample) const {
    return ((sample * 255) + (white / 2)) / white;
  }

  friend bool operator==(const Pixel&, const Pixel&) = default;
};

/// A decoder calls this function with each row of a picture, from the top.
using PixelRows = std::function<void(std::span<const Pixel>)>;

/// Fills `pixels` from `bytes`, which has `channels` samples for each. A sample is one byte, or two
/// with the high one first if `white`, the greatest sample value, is over 255.
inline void unpack_pixels(std::span<const unsigned char> bytes, std::size_t channels,
                          std::uint16_t white, std::span<Pixel> pixels) {
  const unsigned char* next = bytes.data();
  for (Pixel& pixel : pixels) {
    std::array<std::uint16_t, 4> samples{};
    for (std::uint16_t& sample : std::span(samples).first(channels)) {
      sample = *next++;
      sample = white > 255 ? (sample << 8) | *next++ : sample;
    }
    pixel = Pixel::of(std::span(samples).first(channels), white);
  }
}

inline void require_picture_size(std::size_t width, std::size_t height) {
  if (std::max(width, height) > max_side || std::min(width, height) == 0) {
    throw Error(concat("the picture is ", width, "x", height, ", and the limit is ", max_side,
                       " pixels a side"));
  }
}

/// Reads a Windows bitmap of any depth: plain, with bit fields, or with run-length encoding.
void decode_bmp(InputFile& input, const PixelRows& on_row);

/// Reads a JPEG as it is stored, and returns whether its Exif data asks to show it turned or
/// mirrored. Throws an `Error` for any damage.
bool decode_jpeg(InputFile& input, const PixelRows& on_row);

/// Reads the first picture of a PBM, PGM or PPM file, plain or raw.
void decode_netpbm(InputFile& input, const PixelRows& on_row);

/// Reads any PNG. Grey of under 8 bits is scaled to 8. Throws an `Error` for a damaged file.
void decode_png(InputFile& input, const PixelRows& on_row);

}  // namespace gridpath
