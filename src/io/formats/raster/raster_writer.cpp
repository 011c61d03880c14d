#include "formats/raster/raster_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "files/gdal_loader.hpp"
#include "files/output_file.hpp"

namespace gridpath {
namespace {

std::string esri_lines_of(const Frame& frame) {
  return fmt::format("xllcorner {}\nyllcorner {}\n", frame.origin.x, frame.origin.y) +
         (frame.aspect == 1
              ? fmt::format("cellsize {}\n", frame.cell_size)
              : fmt::format("dx {}\ndy {}\n", frame.cell_size, frame.cell_size * frame.aspect));
}

gdal::GeoTransform transform_of(const Frame& frame) {
  const double cell_height = frame.cell_size * frame.aspect;
  return {frame.origin.x, frame.cell_size, 0, frame.origin.y + (frame.height * cell_height), 0,
          -cell_height};
}

}  // namespace

RasterWriter::RasterWriter(const LoadedMap& map, MapFormat format)
    : extent_(map.grid.extent()),
      frame_(map.frame),
      place_(map.raster),
      no_data_(place_.no_data.value_or(0) < 0 ? place_.no_data.value_or(0) : -9999),
      module_(format == MapFormat::geotiff ? &gdal::load_module("a GeoTIFF") : nullptr) {
  if (frame_ && frame_->yaw != 0) {
    throw Error(concat(module_ == nullptr ? "an .asc" : "a GeoTIFF",
                       " cannot hold a map that is turned, as this one is by its origin's yaw"));
  }
}

void RasterWriter::write(const std::filesystem::path& output,
                         const gdal::Module::RowSource& rows) const {
  const auto marked_rows = [&](int y, std::span<double> row) {
    rows(y, row);
    std::ranges::replace(row, wall, no_data_);
  };
  if (module_ == nullptr) {
    write_esri(output, marked_rows);
    return;
  }
  const gdal::RasterHeader header{
      .width = extent_.width,
      .height = extent_.height,
      .transform = frame_ ? place_.transform.value_or(transform_of(*frame_)) : place_.transform,
      .projection = place_.projection.text(),
      .no_data = no_data_};
  OutputFile file(output, OutputFile::Mode::whole);
  gdal::with_errors([&] {
    module_->write(header, marked_rows, [&](std::string_view bytes) { file.write(bytes); });
  });
  file.finish();
}

void RasterWriter::write_esri(const std::filesystem::path& output,
                              const gdal::Module::RowSource& rows) const {
  OutputFile file(output, OutputFile::Mode::whole);
  file.write(fmt::format(
      "ncols {}\nnrows {}\n{}NODATA_value {}\n", extent_.width, extent_.height,
      place_.esri_lines.empty() ? esri_lines_of(frame_.value_or(Frame{})) : place_.esri_lines,
      no_data_));
  std::vector<double> row(extent_.width);
  for (int y = 0; y < extent_.height; ++y) {
    rows(y, row);
    file.write(fmt::format("{}\n", fmt::join(row, " ")));
  }
  file.finish();
  if (std::error_code missing;
      !place_.projection.empty() && !is_stdout(output) && is_regular_file(output, missing)) {
    std::filesystem::path beside =
        has_gzip_name(output) ? output.parent_path() / output.stem() : output;
    write_file(beside.replace_extension("prj"), place_.projection.text());
  }
}

}  // namespace gridpath
