#include "gridpath/formats/picture_grid.hpp"

#include <algorithm>

#include "gridpath/files/file_error.hpp"
#include "gridpath/files/jpeg_reader.hpp"
#include "gridpath/files/netpbm_reader.hpp"
#include "gridpath/files/png_reader.hpp"

namespace gridpath {

Grid grid_of_picture(InputFile& input, MapFormat format, const PixelCost& cost_of,
                     std::vector<std::string>& notes) {
  Grid grid;
  std::vector<double> row;
  const PixelRows add_row = [&](std::span<const Pixel> pixels) {
    row.resize(pixels.size());
    for (std::size_t x = 0, end = 0; x < pixels.size(); x = end) {
      while (end < pixels.size() && pixels[end] == pixels[x]) {
        ++end;
      }
      std::fill_n(&row[x], end - x, cost_of(pixels[x], end - x));
    }
    grid.add_row(row);
  };
  locating_errors({input.name()}, [&] {
    if (input.at_end()) {
      throw Error("the file is empty");
    }
    if (format == MapFormat::png) {
      decode_png(input, add_row);
    } else if (format != MapFormat::jpeg) {
      decode_netpbm(input, add_row);
    } else if (decode_jpeg(input, add_row)) {
      notes.emplace_back("the JPEG asks to be shown turned or mirrored, and was read as stored");
    }
  });
  return grid;
}

}  // namespace gridpath
