#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/common/line_reader.hpp"
#include "grid/extent.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

struct AscHeader {
  Extent extent;
  /// The origin is the outer corner of the bottom left cell.
  WorldPoint origin;
  double cell_width = 1;
  double cell_height = 1;
  /// This is the raster's position and cell size, as the text of ESRI header lines.
  std::string place;
  /// This is the value that marks missing data, as the header spells it.
  std::optional<std::string> no_data;
  /// GRASS multiplies each cell by this, and then drops the fraction if the raster's type is `int`.
  double multiplier = 1;
  bool is_of_integers = false;
  /// True if a GRASS header spells the raster's edges as latitudes and longitudes.
  bool is_in_degrees = false;
  /// This is the first word after the header, which had to be read to find the header's end.
  std::optional<std::string> first_cell;
};

[[nodiscard]] AscHeader read_asc_header(TokenReader& tokens);

/// True if `word` is one that GDAL, GRASS or Windows writes for missing data, such as `nan`.
[[nodiscard]] bool spells_missing_data(std::string_view word);

}  // namespace gridpath
