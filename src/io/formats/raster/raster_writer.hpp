#pragma once

#include <filesystem>
#include <optional>

#include "files/gdal_module.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

[[nodiscard]] constexpr bool is_gis_raster(MapFormat format) {
  return format == MapFormat::esri || format == MapFormat::geotiff;
}

/// Writes ESRI grids or GeoTIFFs that lie where a given map does, in its projection.
class RasterWriter {
 public:
  /// Throws an `Error` if the map is turned, or a GeoTIFF needs the module for GDAL.
  RasterWriter(const LoadedMap& map, MapFormat format);

  /// Writes the values that `rows` gives, with `wall` as missing data. The projection may get a
  /// file beside it, and those that described an earlier raster of this name are removed.
  void write(const std::filesystem::path& output, const gdal::Module::RowSource& rows) const;

 private:
  void write_geotiff(const std::filesystem::path& output,
                     const gdal::Module::RowSource& rows) const;
  void write_sidecars(const std::filesystem::path& output, bool has_replaced) const;
  void write_esri(const std::filesystem::path& output, const gdal::Module::RowSource& rows) const;

  Extent extent_;
  std::optional<Frame> frame_;
  RasterPlace place_;
  /// This marks missing data. It is negative, and so never a cost.
  double no_data_;
  /// This is null for an ESRI grid.
  const gdal::Module* module_;
};

}  // namespace gridpath
