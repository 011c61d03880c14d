#pragma once

#include <filesystem>
#include <optional>

namespace gridpath {

/// Holds what the `.prj` and GDAL's `.aux.xml` beside a raster say about the raster.
struct RasterSidecars {
  /// This is unset if neither file names a coordinate system.
  std::optional<bool> is_in_degrees;
  /// A cell's value is its stored number times the scale, plus the offset.
  double scale = 1;
  double offset = 0;
};

[[nodiscard]] RasterSidecars read_raster_sidecars(const std::filesystem::path& raster);

}  // namespace gridpath
