#pragma once

#include <functional>

#include "files/input_file.hpp"
#include "files/picture.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

[[nodiscard]] constexpr bool is_picture(MapFormat format) {
  return format == MapFormat::png || format == MapFormat::pgm || format == MapFormat::pbm ||
         format == MapFormat::ppm || format == MapFormat::jpeg || format == MapFormat::bmp;
}

/// The grey in which ROS's map saver paints the space that a robot has not seen.
inline constexpr int unknown_grey = 205;

struct PictureGrid {
  Grid grid;
  /// The picture's Exif asks for it to be shown turned or mirrored. The grid is as it was stored.
  bool is_shown_turned = false;
};

/// Gives the cost of `count` pixels in a row that are alike.
using PixelCost = std::function<double(Pixel pixel, std::size_t count)>;

/// A cell for each pixel.
[[nodiscard]] PictureGrid grid_of_picture(InputFile& input, MapFormat format,
                                          const PixelCost& cost_of);

}  // namespace gridpath
