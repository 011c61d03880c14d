#pragma once

#include <vector>

#include "files/input_file.hpp"
#include "formats/common/projection.hpp"

namespace gridpath {

/// Reads the points of a GeoJSON file in their order, and converts them to `projection` if that is
/// on the globe. Throws an `Error` for any other geometry.
[[nodiscard]] std::vector<WorldPoint> read_geojson_points(InputFile& input,
                                                          const Projection& projection);

}  // namespace gridpath
