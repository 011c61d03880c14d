#include "formats/raster/raster_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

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
  std::error_code missing;
  const bool replaces = is_regular_file(output, missing);
  module_ == nullptr ? write_esri(output, marked_rows) : write_geotiff(output, marked_rows);
  if (!is_stdout(output) && is_regular_file(output, missing)) {
    write_sidecars(output, replaces);
  }
}

void RasterWriter::write_sidecars(const std::filesystem::path& output, bool has_replaced) const {
  const std::filesystem::path name =
      has_gzip_name(output) ? output.parent_path() / output.stem() : output;
  const std::string whole = name.string();
  const std::string stem = (name.parent_path() / name.stem()).string();
  for (const std::string& old : {whole + ".aux.xml", whole + ".ovr", whole + ".msk",
                                 stem + (module_ == nullptr ? ".prj" : ".tfw")}) {
    if (has_replaced) {
      std::filesystem::remove(old);
    }
  }
  if (place_.projection.needs_aux_xml()) {
    pugi::xml_document document;
    document.append_child("PAMDataset").append_child("SRS").text() =
        place_.projection.text().c_str();
    std::ostringstream text;
    document.save(text, "", pugi::format_no_declaration);
    write_file(whole + ".aux.xml", text.str());
  }
  if (module_ == nullptr && !place_.projection.empty()) {
    write_file(stem + ".prj", place_.projection.text());
  }
}

void RasterWriter::write_geotiff(const std::filesystem::path& output,
                                 const gdal::Module::RowSource& rows) const {
  const gdal::RasterHeader header{
      .width = extent_.width,
      .height = extent_.height,
      .transform = frame_ ? place_.transform.value_or(transform_of(*frame_)) : place_.transform,
      .projection = place_.projection.text(),
      .no_data = no_data_};
  OutputFile file(output, OutputFile::Mode::whole);
  gdal::with_errors(
      [&] { module_->write(header, rows, [&](std::string_view bytes) { file.write(bytes); }); });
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
}

}  // namespace gridpath
