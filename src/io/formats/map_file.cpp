#include "formats/map_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/output_file.hpp"
#include "formats/csv/csv_grid.hpp"
#include "formats/json_map.hpp"
#include "formats/movingai_map.hpp"
#include "formats/raster/esri_grid.hpp"
#include "formats/raster/geotiff.hpp"
#include "formats/raster/npy_map.hpp"
#include "formats/raster/picture_map.hpp"
#include "formats/raster/raster_writer.hpp"
#include "formats/tiled/tiled_map.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

struct Codec {
  LoadedMap (*read)(InputFile&, const ReadOptions&);
  std::string (*write)(const Grid&) = nullptr;
};

const Codec& codec_for(MapFormat format) {
  // The rows are in the order of `MapFormat`.
  static constexpr std::array<Codec, names_of(MapFormat{}).size()> table{{
      {read_movingai_map, write_movingai_map},
      {read_csv_grid, [](const Grid& grid) { return write_csv_grid(grid, ','); }},
      {read_csv_grid, [](const Grid& grid) { return write_csv_grid(grid, '\t'); }},
      {read_json_map, write_json_map},
      {read_json_map},
      {read_picture_map, write_png_map},
      {tiled::read_xml_map},
      {read_ldtk_map},
      {read_ros_map},
      {read_esri_grid},
      {read_npy_map, write_npy_map},
      {read_picture_map, write_pgm_map},
      {read_picture_map},
      {read_picture_map},
      {read_picture_map},
      {read_picture_map},
      {read_geotiff},
  }};
  return table[static_cast<std::size_t>(format)];
}

/// Adds a note for each option that the map's format ignores. Such options are not errors, since
/// one command may read maps of several formats.
void note_unused_options(const ReadOptions& options, LoadedMap& map) {
  const auto note = [&](bool is_unused, std::string_view option) {
    if (is_unused) {
      map.notes.push_back(fmt::format("{} has no effect on this format", option));
    }
  };
  const bool is_ldtk = map.format == MapFormat::ldtk;
  const bool is_ros = map.format == MapFormat::ros;
  note(!options.layers.empty() && map.layers.empty(), "--layer");
  note(options.threshold && !map.threshold, "--threshold");
  note(options.cells && (!map.layers.empty() || is_ros), "--cells");
  note(options.property && (map.layers.empty() || is_ldtk), "--property");
  note(options.shapes && (map.layers.empty() || is_ldtk), "--shapes");
  note(options.thin && (map.layers.empty() || is_ldtk), "--thin");
  note(options.footprint && map.layers.empty(), "--footprint");
  note(options.level && !is_ldtk, "--level");
  note(options.unknown && !is_ros && !map.threshold, "--unknown");
  note(options.header && map.format != MapFormat::csv && map.format != MapFormat::tsv, "--header");
  note(options.band && map.format != MapFormat::geotiff, "--band");
}

}  // namespace

LoadedMap read_map(const std::filesystem::path& path, ReadOptions options) {
  InputFile input(path);
  options.format = options.format ? options.format : format_of(path);
  if (!options.format && format_extension(path) == "vrt") {
    throw FileError(
        {input.name()},
        "a VRT names other files, which are not followed; gdal_translate makes a GeoTIFF of it");
  }
  if (!options.format) {
    throw FileError({input.name()},
                    fmt::format("no extension names the map's format; give --map-format {}",
                                fmt::join(names_of(MapFormat{}), "|")));
  }
  const MapFormat format = *options.format;
  LoadedMap map =
      locating_errors({input.name()}, [&] { return codec_for(format).read(input, options); });
  map.format = format;
  note_unused_options(options, map);
  for (std::string& note : map.notes) {
    note = concat(input.name(), ": ", note);
  }
  return map;
}

Frame frame_of(const LoadedMap& map, const std::filesystem::path& path) {
  if (!map.frame) {
    throw FileError({path.string()},
                    "only a ROS .yaml, an .asc or a GeoTIFF has a place in the world");
  }
  return *map.frame;
}

bool can_be_written(MapFormat format) {
  return codec_for(format).write != nullptr || is_gis_raster(format);
}

bool holds_costs(MapFormat format) { return format != MapFormat::movingai && !is_picture(format); }

std::string encode_map(const Grid& grid, MapFormat format) {
  if (codec_for(format).write == nullptr) {
    throw Error(concat("a .", name_of(format),
                       " map can be read but not written; write a .json or .csv instead"));
  }
  if (grid.has_costs() && !holds_costs(format)) {
    throw Error(concat("a .", name_of(format),
                       " file cannot hold terrain costs; write a .csv or .json instead"));
  }
  return codec_for(format).write(grid);
}

void write_map(const LoadedMap& map, MapFormat format, const std::filesystem::path& output) {
  locating_errors({output == "-" ? "stdout" : output.string()}, [&] {
    if (is_gis_raster(format)) {
      RasterWriter(map, format).write(output, [&](int y, std::span<double> row) {
        std::ranges::copy(map.grid.row(y), row.begin());
      });
    } else {
      write_file(output, encode_map(map.grid, format));
    }
  });
}

}  // namespace gridpath
