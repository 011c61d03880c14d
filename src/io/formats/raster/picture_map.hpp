#pragma once

#include <functional>
#include <string>

#include "files/input_file.hpp"
#include "files/picture.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

[[nodiscard]] constexpr bool is_picture(MapFormat format) {
  return format == MapFormat::png || format == MapFormat::pgm || format == MapFormat::pbm ||
         format == MapFormat::ppm || format == MapFormat::jpeg || format == MapFormat::bmp;
}

/// ROS's map saver paints the space that a robot has not seen in this grey level.
inline constexpr int unknown_grey = 205;

struct PictureGrid {
  LoadedMap map;
  /// True if the Exif data asks to show the picture turned or mirrored. The grid is not turned.
  bool is_shown_turned = false;
};

/// This function returns the cell cost of `pixel`, which occurs `count` times in succession.
using PixelCost = std::function<double(Pixel pixel, std::size_t count)>;

/// Decodes a picture into a grid with a cell for each pixel, whose cost `cost_of` gives, or under
/// `Cells::heights` its height.
[[nodiscard]] PictureGrid grid_of_picture(InputFile& input, MapFormat format,
                                          const PixelCost& cost_of,
                                          std::optional<Cells> cells = {});

/// Reads a picture in `options.format`, with a pixel for each cell. Unless colours or costs are
/// asked for, walls are dark.
[[nodiscard]] LoadedMap read_picture_map(InputFile& input, const ReadOptions& options);

/// Returns a picture with black walls on white. So does `write_pgm_map`.
[[nodiscard]] std::string write_png_map(const Grid& grid);
[[nodiscard]] std::string write_pgm_map(const Grid& grid);

/// Reads the YAML of ROS's map server, and the picture that it names.
[[nodiscard]] LoadedMap read_ros_map(InputFile& input, const ReadOptions& options);

}  // namespace gridpath
