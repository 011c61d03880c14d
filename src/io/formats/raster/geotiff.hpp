#pragma once

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads one band of a GeoTIFF through the module for GDAL. Its values count as an ESRI grid's do.
[[nodiscard]] LoadedMap read_geotiff(InputFile& input, const ReadOptions& options);

}  // namespace gridpath
