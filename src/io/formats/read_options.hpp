#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/legend.hpp"
#include "grid/grid.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

/// What the numbers in a grid mean.
enum class Cells : std::uint8_t {
  walls,  ///< 0 is free and 1 is a wall.
  costs,  ///< A positive number is a cost; 0, a negative number or infinity is a wall.
};

constexpr auto names_of(Cells) { return std::to_array<std::string_view>({"walls", "costs"}); }

[[nodiscard]] inline std::string describe(Cells cells) {
  return cells == Cells::walls ? "0 is free and 1 is a wall (--cells walls)"
                               : "numbers are costs and 0 is a wall (--cells costs)";
}

[[nodiscard]] inline std::string describe_both_readings(Cells used) {
  return "Here " + describe(used) + "; in the other reading " +
         describe(used == Cells::walls ? Cells::costs : Cells::walls);
}

enum class MapFormat : std::uint8_t {
  movingai,
  csv,
  tsv,
  json,
  tiled,
  png,
  tiled_xml,
  ldtk,
  ros,
  esri,
  npy,
  pgm,
  pbm,
  ppm,
  jpeg,
  bmp
};

/// The names are also the extensions.
constexpr auto names_of(MapFormat) {
  return std::to_array<std::string_view>({"map", "csv", "tsv", "json", "tmj", "png", "tmx", "ldtk",
                                          "yaml", "asc", "npy", "pgm", "pbm", "ppm", "jpg", "bmp"});
}

/// What becomes of the space that a robot has not seen.
enum class Unknown : std::uint8_t { blocked, free };

constexpr auto names_of(Unknown) { return std::to_array<std::string_view>({"wall", "free"}); }

/// The cells that a tile takes up, where it is not drawn on exactly one.
enum class Footprint : std::uint8_t {
  cell,   ///< The cell in which its layer stores it.
  image,  ///< Every cell that its image reaches into.
};

constexpr auto names_of(Footprint) { return std::to_array<std::string_view>({"cell", "image"}); }

/// Whether a first row or column that counts 0, 1, 2... numbers the others, or holds cells.
enum class CsvHeader : std::uint8_t { yes, no };

constexpr auto names_of(CsvHeader) { return std::to_array<std::string_view>({"yes", "no"}); }

inline constexpr int default_threshold = 128;

struct ReadOptions {
  /// If unset, the file's extension decides.
  std::optional<MapFormat> format;
  /// If unset, the file's own header decides, and without one the numbers are walls.
  std::optional<Cells> cells;
  Legend legend;
  /// Of a Tiled or LDtk map. Without any, there must be just one to choose.
  std::vector<std::string> layers;
  /// The grey level below which a pixel is a wall.
  std::optional<int> threshold;
  /// The property of Tiled's tiles that makes them walls, or is their cost. As `NAME=VALUE`, the
  /// tiles with that value are the walls.
  std::optional<std::string> property;
  /// Of an LDtk project. If unset, there must be just one.
  std::optional<std::string> level;
  std::optional<Unknown> unknown;
  /// Tiled's tiles are walls if they have collision shapes, and otherwise free.
  bool shapes = false;
  /// If unset, a tile that is not drawn on exactly one cell is an error.
  std::optional<Footprint> footprint;
  /// If unset, a CSV that leaves it in doubt is an error.
  std::optional<CsvHeader> header;
  /// Searches take cells for squares of one size, so they refuse a raster whose cells are not.
  bool needs_square_cells = true;
};

struct LoadedMap {
  Grid grid;
  /// How numbers were read, for a format that holds numbers.
  std::optional<Cells> cells;
  /// What the user should know about how the file was read.
  std::vector<std::string> notes;
  MapFormat format = MapFormat::movingai;
  /// Those that were read, for a Tiled or LDtk map.
  std::vector<std::string> layers;
  /// The one that was used, for a picture.
  std::optional<int> threshold;
  /// Free just where a Moving AI map has a `W` that `grid` has as a wall. Without rows if nowhere.
  Grid water;
  /// How it was read, where none of the above tells.
  std::string method;
  /// For a ROS map, or an ESRI grid of square cells.
  std::optional<Frame> frame;
  /// The header lines that place an ESRI grid, and its mark for missing data.
  std::string raster_place;
  std::optional<double> no_data;
  bool is_in_degrees = false;
};

}  // namespace gridpath
