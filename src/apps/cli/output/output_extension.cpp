#include "cli/output/output_extension.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "formats/map_file.hpp"

namespace gridpath::cli {
namespace {

/// True if other programs expect a file with this extension to be in one particular format.
bool names_a_format(const std::string& extension) {
  constexpr auto others = std::to_array<std::string_view>(
      {"7z",      "arrow", "avif",    "bmp", "bz2",    "db",      "doc", "docx",   "eps",
       "feather", "fgb",   "geojson", "gif", "gml",    "gpkg",    "gpx", "h5",     "hdf5",
       "htm",     "html",  "img",     "jp2", "jsonl",  "kml",     "kmz", "mat",    "md",
       "mp4",     "nc",    "ndjson",  "npz", "ods",    "parquet", "pdf", "pickle", "pkl",
       "ps",      "rds",   "scen",    "shp", "sqlite", "svg",     "tar", "tex",    "tgz",
       "toml",    "vrt",   "webp",    "xls", "xlsx",   "xml",     "xz",  "zip",    "zst"});
  return format_of("map." + extension) || std::ranges::count(others, extension) > 0;
}

}  // namespace

std::string_view extension_of(std::string_view format) {
  if (format == "markdown") {
    return "md";
  }
  if (format == "latex") {
    return "tex";
  }
  return format == "text" ? "txt" : format;
}

Extensions map_extensions() {
  Extensions extensions = extensions_of<MapFormat>();
  std::erase_if(extensions, [](const std::string& extension) {
    return !can_be_written(from_name<MapFormat>(extension).value_or(MapFormat::movingai));
  });
  return extensions;
}

void require_writable_format(const std::filesystem::path& output, const Extensions& writable,
                             bool can_draw) {
  const std::string extension = format_extension(output);
  if (!names_a_format(extension) || std::ranges::count(writable, extension) > 0) {
    return;
  }
  Extensions advised = writable;
  std::erase_if(advised,
                [](const std::string& name) { return name != "txt" && !names_a_format(name); });
  const bool is_picture = extension == "png" || extension == "svg" || extension == "html";
  throw FileError(
      {output.string()},
      fmt::format("cannot write .{} here; use .{}{}", extension, fmt::join(advised, ", ."),
                  can_draw && is_picture ? ", or --draw for a picture" : ""));
}

}  // namespace gridpath::cli
