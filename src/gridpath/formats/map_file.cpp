#include "gridpath/formats/map_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gridpath/formats/csv_grid.hpp"
#include "gridpath/formats/movingai_map.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

struct Codec {
  std::vector<std::string_view> extensions;
  LoadedMap (*read)(LineReader&, const ReadOptions&);
  std::string (*write)(const Grid&);
};

/// In the order of `MapFormat`.
const std::vector<Codec>& codecs() {
  static const std::vector<Codec> table{
      {{".map"}, read_movingai_map, write_movingai_map},
      {{".csv", ".tsv"}, read_csv_grid, write_csv_grid},
  };
  return table;
}

}  // namespace

std::optional<MapFormat> format_of(const std::filesystem::path& path) {
  const std::string extension = lowercase(path.extension().string());
  for (std::size_t format = 0; format < codecs().size(); ++format) {
    if (std::ranges::count(codecs()[format].extensions, extension) > 0) {
      return static_cast<MapFormat>(format);
    }
  }
  return std::nullopt;
}

LoadedMap read_map(const std::filesystem::path& path, const ReadOptions& options) {
  InputFile input(path);
  LineReader lines(input);
  const std::optional<MapFormat> format = options.format ? options.format : format_of(path);
  if (!format) {
    throw Error(lines.place(),
                fmt::format("no extension names the map's format; give --map-format {}",
                            fmt::join(names_of(MapFormat{}), "|")));
  }
  return codecs()[static_cast<std::size_t>(*format)].read(lines, options);
}

std::string encode_map(const Grid& grid, MapFormat format) {
  return codecs()[static_cast<std::size_t>(format)].write(grid);
}

}  // namespace gridpath
