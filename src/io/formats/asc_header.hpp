#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/token_reader.hpp"
#include "grid/extent.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

/// What the header of an ASCII raster says, whether it is ESRI's or GRASS's.
struct AscHeader {
  Extent extent;
  /// The outer corner of the bottom left cell.
  WorldPoint origin;
  double cell_width = 1;
  double cell_height = 1;
  /// The lines of an ESRI header that put a raster in this place.
  std::string place;
  /// The mark for missing data, as it is spelled.
  std::optional<std::string> no_data;
  /// GRASS multiplies each number by this, and then drops the fraction if its type is `int`.
  double multiplier = 1;
  bool is_of_integers = false;
  /// GRASS has spelled the edges as latitudes and longitudes.
  bool is_in_degrees = false;
  /// The word that follows the header.
  std::optional<std::string> first_cell;
};

[[nodiscard]] AscHeader read_asc_header(TokenReader& tokens);

/// Whether a word that is no finite number is one that GDAL, GRASS or Windows writes for missing
/// data.
[[nodiscard]] bool spells_missing_data(std::string_view word);

}  // namespace gridpath
