#include "formats/heights_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "files/file_error.hpp"
#include "formats/map_file.hpp"
#include "formats/raster/picture_map.hpp"
#include "formats/raster/raster_writer.hpp"
#include "grid/elevation.hpp"

namespace gridpath {
namespace {

bool holds_heights(MapFormat format) {
  return is_picture(format) || format == MapFormat::csv || format == MapFormat::tsv ||
         format == MapFormat::json || is_gis_raster(format) || format == MapFormat::npy;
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
  return fmt::format("{}x{} cells of {} from {},{}{}", frame.width, frame.height, frame.cell_size,
                     frame.origin.x, frame.origin.y,
                     frame.yaw == 0 ? "" : fmt::format(", turned by {}", frame.yaw));
}

/// Returns the places of a frame's top left and bottom right corners.
std::array<WorldPoint, 2> corners_of(const Frame& frame) {
  return {frame.place_of({0, 0}), frame.place_of({1.0 * frame.width, 1.0 * frame.height})};
}

/// True if the corners lie within `cells` of those of the frame.
bool lie_at(const std::array<WorldPoint, 2>& corners, const Frame& frame, double cells) {
  return std::ranges::equal(corners, corners_of(frame), [&](WorldPoint one, WorldPoint other) {
    return std::hypot(one.x - other.x, one.y - other.y) <= cells * frame.cell_size;
  });
}

/// True if the same numbers mean about the same places in both systems, which may be spelled
/// differently. An unknown system agrees with any.
bool agree_on(const Frame& frame, const Projection& one, const Projection& other) {
  if (!one.is_on_globe() || !other.is_on_globe()) {
    return true;
  }
  const PlaceConverter converter(one, other, "comparing two projections");
  std::array<WorldPoint, 2> corners = corners_of(frame);
  try {
    converter.convert(corners);
  } catch (const Error&) {
    return false;
  }
  return lie_at(corners, frame, 0.5);
}

/// Returns the command that resamples the heights to the cells of a map.
std::string warp_command(const Frame& frame, const Projection& projection,
                         const std::filesystem::path& heights) {
  const auto [top_left, bottom_right] = corners_of(frame);
  std::vector<std::string> words{"gdalwarp"};
  if (projection.is_on_globe()) {
    words.insert(words.end(), {"-t_srs", projection.short_text()});
  }
  words.emplace_back("-te");
  for (const double edge : {top_left.x, bottom_right.y, bottom_right.x, top_left.y}) {
    words.push_back(fmt::format("{}", edge));
  }
  words.insert(words.end(), {"-ts", concat(frame.width), concat(frame.height), "-r", "bilinear",
                             "-ot", "Float32", "-dstnodata", "nan", heights.string(),
                             (heights.parent_path() / heights.stem()).string() + "-lined-up.tif"});
  return shell_command(words);
}

/// Throws an `Error` unless a map that lies at `frame` lines up with `heights`.
void require_lined_up(const Frame& frame, const Projection& projection,
                      const LoadedHeights& heights) {
  const Frame other = heights.ground.frame.value_or(frame);
  const bool has_same_numbers = frame.width == other.width && frame.height == other.height &&
                                lie_at(corners_of(other), frame, 0.02);
  if (!has_same_numbers || !agree_on(frame, projection, heights.ground.raster.projection)) {
    throw Error(fmt::format(
        "the map has {}, and {} has {}, so they do not line up; {}", describe_place(frame),
        heights.file.string(), has_same_numbers ? "another projection" : describe_place(other),
        frame.yaw == 0 ? "resample the heights: " + warp_command(frame, projection, heights.file)
                       : "the heights must lie as the map does"));
  }
  if (!heights.ground.frame && !is_same_cell_size(frame.cell_length(), heights.cell_size)) {
    throw Error(
        fmt::format("the map has cells of {0}, and the heights are taken to have cells of "
                    "{1}; give --cell-size {0}",
                    frame.cell_length(), heights.cell_size));
  }
}

}  // namespace

LoadedHeights read_heights(const std::filesystem::path& path, ReadOptions options) {
  constexpr std::string_view other_format =
      "heights come from a .csv, .tsv, .json of rows, .npy, .asc, GeoTIFF or grey picture; "
      "gdal_translate "
      "makes a GeoTIFF of any raster";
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
  const double cell_size = map.frame.value_or(Frame{}).cell_length();
  return {path, std::move(elevation), std::move(map), cell_size};
}

bool is_same_cell_size(double one, double other) { return std::abs(one - other) <= 1e-6 * one; }

void fit_to_heights(LoadedMap& map, const std::filesystem::path& path,
                    const LoadedHeights* heights) {
  if (heights == nullptr) {
    return;
  }
  locating_errors({path.string()}, [&] {
    if (map.frame) {
      require_lined_up(*map.frame, map.raster.projection, *heights);
    }
    wall_missing_heights(map.grid, {.elevation = &heights->elevation});
  });
  if (const LoadedMap& ground = heights->ground;
      ground.frame &&
      (!map.frame || (map.raster.projection.empty() && !ground.raster.projection.empty()))) {
    map.place(*ground.frame);
    map.raster = ground.raster;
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
