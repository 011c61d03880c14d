#pragma once

#include <span>
#include <string>

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads an ASCII grid of ESRI or GRASS. Unless `options` say otherwise, its numbers are costs.
[[nodiscard]] LoadedMap read_esri_grid(InputFile& input, const ReadOptions& options);

/// Holds the header of an ESRI grid that has the same size and world position as a given map.
struct EsriHeader {
  /// Throws an `Error` if the map is turned, or is in degrees.
  explicit EsriHeader(const LoadedMap& map);

  std::string text;
  /// This is the value that marks missing data. It is negative, and so never a cost.
  std::string no_data;
};

/// Returns an ESRI grid of the map's costs, with walls as missing data.
[[nodiscard]] std::string write_esri_grid(const LoadedMap& map);

}  // namespace gridpath
