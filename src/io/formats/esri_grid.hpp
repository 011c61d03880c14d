#pragma once

#include <span>
#include <string>

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Reads an ASCII grid of ESRI or GRASS. Unless `options` say otherwise, its numbers are costs.
[[nodiscard]] LoadedMap read_esri_grid(InputFile& input, const ReadOptions& options);

/// The start of a raster that lies where a map does.
struct EsriHeader {
  /// Throws an `Error` if the map is turned, or is in degrees.
  explicit EsriHeader(const LoadedMap& map);

  std::string text;
  /// It is negative, and so never a cost.
  std::string no_data;
};

/// Costs, with no data for a wall.
[[nodiscard]] std::string write_esri_grid(const LoadedMap& map);

}  // namespace gridpath
