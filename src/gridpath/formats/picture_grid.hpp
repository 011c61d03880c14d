#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gridpath/files/input_file.hpp"
#include "gridpath/files/picture.hpp"
#include "gridpath/formats/read_options.hpp"

namespace gridpath {

[[nodiscard]] constexpr bool is_picture(MapFormat format) {
  return format == MapFormat::png || format == MapFormat::pgm || format == MapFormat::pbm ||
         format == MapFormat::ppm || format == MapFormat::jpeg;
}

/// Gives the cost of `count` pixels in a row that are alike.
using PixelCost = std::function<double(Pixel pixel, std::size_t count)>;

/// A cell for each pixel. It adds to `notes`, which name no file.
[[nodiscard]] Grid grid_of_picture(InputFile& input, MapFormat format, const PixelCost& cost_of,
                                   std::vector<std::string>& notes);

}  // namespace gridpath
