#pragma once

#include <filesystem>
#include <string>

#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads a map in any format. The path `-` is stdin. Its notes and errors name the file.
[[nodiscard]] LoadedMap read_map(const std::filesystem::path& path, ReadOptions options = {});

/// Returns the map's position in the world. Throws an `Error` that names `path` if it has none.
[[nodiscard]] Frame frame_of(const LoadedMap& map, const std::filesystem::path& path);

[[nodiscard]] bool can_be_written(MapFormat format);
[[nodiscard]] bool holds_costs(MapFormat format);

/// Returns the contents of a file that holds `grid`. Throws an `Error` if the format cannot,
/// or is that of a GIS raster.
[[nodiscard]] std::string encode_map(const Grid& grid, MapFormat format);

/// Writes a map in any format that `can_be_written`. A GIS raster keeps the map's place.
void write_map(const LoadedMap& map, MapFormat format, const std::filesystem::path& output);

}  // namespace gridpath
