#include "formats/heights_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "files/file_error.hpp"
#include "formats/map_file.hpp"
#include "formats/raster/picture_map.hpp"
#include "grid/elevation.hpp"

namespace gridpath {
namespace {

bool holds_heights(MapFormat format) {
  return is_picture(format) || format == MapFormat::csv || format == MapFormat::tsv ||
         format == MapFormat::json || format == MapFormat::esri || format == MapFormat::npy;
}

/// Adds a note if a height is a number that other programs write for missing data.
void note_marks_of_missing_data(LoadedMap& map, const std::filesystem::path& path) {
  for (const double mark : {-9999.0, -32768.0}) {
    if (std::ranges::find(map.heights, mark) != map.heights.end()) {
      map.notes.push_back(
          fmt::format("{}: {} was read as a height; if it marks missing data, "
                      "write NaN in its place",
                      path.string(), mark));
    }
  }
}

std::string describe_place(const Frame& frame) {
  return fmt::format("cells of {} from {},{}{}", frame.cell_size, frame.origin.x, frame.origin.y,
                     frame.yaw == 0 ? "" : fmt::format(", turned by {}", frame.yaw));
}

/// Throws an `Error` unless a map that lies at `frame` lines up with `heights`.
void require_lined_up(const Frame& frame, const LoadedHeights& heights) {
  const Frame other = heights.ground.frame.value_or(frame);
  const double shift = std::hypot(frame.origin.x - other.origin.x, frame.origin.y - other.origin.y);
  if (shift > frame.cell_size / 1000 || frame.yaw != other.yaw ||
      !is_same_cell_size(frame.cell_size, other.cell_size)) {
    throw Error(
        fmt::format("the map has {}, and {} has {}, so they do not line up; resample one "
                    "with gdalwarp",
                    describe_place(frame), heights.file.string(), describe_place(other)));
  }
  if (!is_same_cell_size(frame.cell_size, heights.cell_size)) {
    throw Error(
        fmt::format("the map has cells of {0}, and the heights are taken to have cells of "
                    "{1}; give --cell-size {0}",
                    frame.cell_size, heights.cell_size));
  }
}

}  // namespace

LoadedHeights read_heights(const std::filesystem::path& path, ReadOptions options) {
  constexpr std::string_view other_format =
      "heights come from a .csv, .tsv, .json of rows, .npy, .asc or grey picture; gdal_translate "
      "-of AAIGrid makes an .asc of any raster";
  const Place place{path.string()};
  if (options.cells || !options.legend.empty()) {
    throw FileError(place, "these are heights, so --cells and --legend do not apply");
  }
  options.cells = Cells::heights;
  options.format = options.format ? options.format : format_of(path);
  if (!options.format || !holds_heights(*options.format)) {
    throw FileError(place, other_format);
  }
  LoadedMap map = read_map(path, options);
  if (std::exchange(map.cells, std::nullopt) != Cells::heights) {  // The JSON is a Tiled map.
    throw FileError(place, other_format);
  }
  note_marks_of_missing_data(map, path);
  Elevation elevation = locating_errors(place, [&] {
    return Elevation(std::exchange(map.heights, {}), map.grid.width(), map.grid.height());
  });
  const double cell_size = map.frame.value_or(Frame{}).cell_size;
  return {path, std::move(elevation), std::move(map), cell_size};
}

bool is_same_cell_size(double one, double other) { return std::abs(one - other) <= 1e-6 * one; }

void fit_to_heights(LoadedMap& map, const std::filesystem::path& path,
                    const LoadedHeights* heights) {
  if (heights == nullptr) {
    return;
  }
  locating_errors({path.string()}, [&] {
    wall_missing_heights(map.grid, {.elevation = &heights->elevation});
    if (map.frame) {
      require_lined_up(*map.frame, *heights);
    }
  });
  if (!map.frame && map.raster_place.empty()) {
    map.frame = heights->ground.frame;
    map.raster_place = heights->ground.raster_place;
  }
}

void require_every_height(const LoadedHeights* heights) {
  if (heights != nullptr &&
      heights->ground.grid.free_count() < heights->ground.grid.extent().cell_count()) {
    throw FileError({heights->file.string()},
                    "a dynamic scenario needs a height for every cell, even for a wall");
  }
}

}  // namespace gridpath
