#include "formats/picture_grid.hpp"

#include <algorithm>
#include <vector>

#include "files/bmp_reader.hpp"
#include "files/file_error.hpp"
#include "files/jpeg_reader.hpp"
#include "files/netpbm_reader.hpp"
#include "files/png_reader.hpp"

namespace gridpath {

PictureGrid grid_of_picture(InputFile& input, MapFormat format, const PixelCost& cost_of) {
  PictureGrid picture;
  std::vector<double> row;
  const PixelRows add_row = [&](std::span<const Pixel> pixels) {
    row.resize(pixels.size());
    for (std::size_t x = 0, end = 0; x < pixels.size(); x = end) {
      while (end < pixels.size() && pixels[end] == pixels[x]) {
        ++end;
      }
      std::fill_n(&row[x], end - x, cost_of(pixels[x], end - x));
    }
    picture.grid.add_row(row);
  };
  locating_errors({input.name()}, [&] {
    if (input.at_end()) {
      throw Error("the file is empty");
    }
    if (format == MapFormat::png) {
      decode_png(input, add_row);
    } else if (format == MapFormat::bmp) {
      decode_bmp(input, add_row);
    } else if (format == MapFormat::jpeg) {
      picture.is_shown_turned = decode_jpeg(input, add_row);
    } else {
      decode_netpbm(input, add_row);
    }
  });
  return picture;
}

}  // namespace gridpath
