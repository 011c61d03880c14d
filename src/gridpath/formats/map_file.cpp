#include "gridpath/formats/map_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gridpath/files/file_error.hpp"
#include "gridpath/files/file_name.hpp"
#include "gridpath/formats/csv_grid.hpp"
#include "gridpath/formats/json_map.hpp"
#include "gridpath/formats/movingai_map.hpp"
#include "gridpath/formats/png_map.hpp"
#include "gridpath/support/names.hpp"

namespace gridpath {
namespace {

struct Codec {
  LoadedMap (*read)(InputFile&, const ReadOptions&);
  std::string (*write)(const Grid&);
};

std::string refuse_tiled(const Grid&) {
  throw Error("Tiled maps can be read but not written; write a .json or .csv instead");
}

const Codec& codec_for(MapFormat format) {
  // In the order of `MapFormat`.
  static constexpr std::array<Codec, names_of(MapFormat{}).size()> table{{
      {read_movingai_map, write_movingai_map},
      {read_csv_grid, [](const Grid& grid) { return write_csv_grid(grid, ','); }},
      {read_csv_grid, [](const Grid& grid) { return write_csv_grid(grid, '\t'); }},
      {read_json_map, write_json_map},
      {read_json_map, refuse_tiled},
      {read_png_map, write_png_map},
  }};
  return table[static_cast<std::size_t>(format)];
}

/// These are not errors, since one command may read maps of several formats.
void note_unused_options(const std::string& file, const ReadOptions& options, LoadedMap& map) {
  const auto note = [&](bool is_unused, std::string_view option) {
    if (is_unused) {
      map.notes.push_back(fmt::format("{}: {} has no effect on this format", file, option));
    }
  };
  note(options.layer && !map.layer, "--layer");
  note(options.threshold && !map.threshold, "--threshold");
  note(options.cells && (map.layer || map.threshold), "--cells");
  note(!options.legend.empty() && map.threshold, "--legend");
}

}  // namespace

std::optional<MapFormat> format_of(const std::filesystem::path& path) {
  return from_name<MapFormat>(format_extension(path));
}

LoadedMap read_map(const std::filesystem::path& path, const ReadOptions& options) {
  InputFile input(path);
  const std::optional<MapFormat> format = options.format ? options.format : format_of(path);
  if (!format && format_extension(path) == "tmx") {
    throw FileError({input.name()}, "Tiled's XML is not supported; export the map as JSON");
  }
  if (!format) {
    throw FileError({input.name()},
                    fmt::format("no extension names the map's format; give --map-format {}",
                                fmt::join(names_of(MapFormat{}), "|")));
  }
  LoadedMap map = codec_for(*format).read(input, options);
  map.format = *format;
  note_unused_options(input.name(), options, map);
  return map;
}

std::string encode_map(const Grid& grid, MapFormat format) { return codec_for(format).write(grid); }

}  // namespace gridpath
