#include "formats/common/raster_place.hpp"

#include <cmath>

#include "grid/rules.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

Frame raster_frame(WorldPoint origin, double cell_width, double cell_height, Extent extent,
                   const Projection& projection) {
  const Frame frame{.origin = origin,
                    .cell_size = cell_width,
                    .width = extent.width,
                    .height = extent.height,
                    .aspect = std::abs(cell_height - cell_width) < 1e-6 * cell_width
                                  ? 1
                                  : cell_height / cell_width,
                    .equator_radius = projection.equator_radius(),
                    .has_metres = projection.has_metres()};
  require_valid(frame);
  return frame;
}

Frame raster_frame(const gdal::GeoTransform& transform, Extent extent,
                   const Projection& projection) {
  const auto [west, per_column, x_per_row, top, y_per_column, per_row] = transform;
  // Some programs write the noise of rounding in place of 0.
  if (std::abs(x_per_row) > 1e-9 * std::abs(per_column) ||
      std::abs(y_per_column) > 1e-9 * std::abs(per_row)) {
    throw Error("the raster is rotated; turn it north up with gdalwarp", ErrorKind::unsupported);
  }
  if (per_column < 0 || per_row > 0) {
    throw Error("the raster's first cell is not its north-western one; turn it with gdalwarp",
                ErrorKind::unsupported);
  }
  return raster_frame({west, top + (per_row * extent.height)}, per_column, -per_row, extent,
                      projection);
}

void require_valid(const Frame& frame) {
  if (!std::isfinite(frame.origin.x + frame.origin.y + frame.yaw + frame.cell_length()) ||
      frame.cell_size < 1e-9 || frame.equator_radius < 0) {
    throw Error("the map's place must be finite numbers, and the size of a cell positive");
  }
  try {
    require_valid(frame.applied_to({}));
  } catch (const Error& error) {
    throw Error(concat(frame.equator_radius == 0 ? "" : "the raster is in degrees, but ",
                       error.what(), "; check its place and its projection"));
  }
}

}  // namespace gridpath
