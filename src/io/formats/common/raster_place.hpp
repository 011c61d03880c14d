#pragma once

#include <optional>
#include <string>

#include "files/gdal_module.hpp"
#include "formats/common/projection.hpp"
#include "grid/extent.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

/// Holds what a raster's file says beyond its `Frame`, so that an output can say the very same.
struct RasterPlace {
  Projection projection;
  /// These are the header lines that position an ESRI grid.
  std::string esri_lines;
  /// This positions a GeoTIFF.
  std::optional<gdal::GeoTransform> transform;
  std::optional<double> no_data;
};

/// Returns the frame of a raster with this bottom left corner, whose cells have these sides. Sides
/// within a millionth of each other count as equal. Throws an `Error` if it cannot lie there.
[[nodiscard]] Frame raster_frame(WorldPoint origin, double cell_width, double cell_height,
                                 Extent extent, const Projection& projection);
/// Does the same from a transform whose first row is the northern one, and that turns nothing.
[[nodiscard]] Frame raster_frame(const gdal::GeoTransform& transform, Extent extent,
                                 const Projection& projection);

/// Throws an `Error` unless the frame's numbers are finite, and give valid rules.
void require_valid(const Frame& frame);

}  // namespace gridpath
