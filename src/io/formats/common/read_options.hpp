#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/file_name.hpp"
#include "formats/common/legend.hpp"
#include "formats/common/raster_place.hpp"
#include "grid/grid.hpp"
#include "gridpath/frame.hpp"
#include "gridpath/links.hpp"
#include "support/names.hpp"

namespace gridpath {

/// Says what the numbers in a grid mean.
enum class Cells : std::uint8_t {
  walls,  ///< 0 is free and 1 is a wall.
  costs,  ///< A positive number is a cost; 0, a negative number or infinity is a wall.
  /// Any number is a height, and a missing one is NaN. Only `read_heights` asks for this reading,
  /// which has no name.
  heights,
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
  bmp,
  geotiff
};

/// Returns the formats' names, which are also their file extensions.
constexpr auto names_of(MapFormat) {
  return std::to_array<std::string_view>({"map", "csv", "tsv", "json", "tmj", "png", "tmx", "ldtk",
                                          "yaml", "asc", "npy", "pgm", "pbm", "ppm", "jpg", "bmp",
                                          "tif"});
}

[[nodiscard]] inline std::optional<MapFormat> format_of(const std::filesystem::path& path) {
  const std::map<std::string, MapFormat> others{
      {"jpeg", MapFormat::jpeg}, {"ldtkl", MapFormat::ldtk}, {"yml", MapFormat::ros}};
  const std::string extension = format_extension(path);
  return others.contains(extension) ? others.at(extension) : from_name<MapFormat>(extension);
}

/// Says whether the space that a robot has not seen is read as walls or as free cells.
enum class Unknown : std::uint8_t { blocked, free };

constexpr auto names_of(Unknown) { return std::to_array<std::string_view>({"wall", "free"}); }

/// Says which cells a tile takes up when it is not drawn on exactly one.
enum class Footprint : std::uint8_t {
  cell,   ///< The tile takes up the cell in which its layer stores it.
  image,  ///< The tile takes up every cell that its image reaches into.
};

constexpr auto names_of(Footprint) { return std::to_array<std::string_view>({"cell", "image"}); }

/// Says whether a first row or column that counts 0, 1, 2... is a header, or holds cells.
enum class CsvHeader : std::uint8_t { yes, no };

constexpr auto names_of(CsvHeader) { return std::to_array<std::string_view>({"yes", "no"}); }

inline constexpr int default_threshold = 128;

struct LoadedHeights;
struct LoadedLinks;

/// Holds the rules that a map's own file sets.
struct MapRules {
  Topology topology = Topology::square;
  std::vector<Link> fences;
  double aspect = 1;
  Latitudes latitudes;

  friend bool operator==(const MapRules&, const MapRules&) = default;
};

struct ReadOptions {
  /// If the format is unset, the file's extension decides.
  std::optional<MapFormat> format;
  /// This says if numbers are walls or costs. If unset, the file's header decides, or else walls.
  std::optional<Cells> cells;
  Legend legend;
  /// These name the layers to read of a Tiled or LDtk map. If none is named, it must have just one.
  std::vector<std::string> layers;
  /// A pixel is a wall if its grey level is below this threshold.
  std::optional<int> threshold;
  /// This names the property of Tiled's tiles that makes them walls, or is their cost. In the form
  /// `NAME=VALUE`, the tiles with that value are the walls.
  std::optional<std::string> property;
  /// This names the level to read of an LDtk project. If unset, there must be just one.
  std::optional<std::string> level;
  std::optional<Unknown> unknown;
  /// If true, Tiled's tiles are walls if they have collision shapes, and otherwise free.
  bool shapes = false;
  /// This says which cells an oversized or shifted tile covers. If unset, such a tile is an error.
  std::optional<Footprint> footprint;
  /// If this is unset, a CSV whose first row or column could be a header or cells is an error.
  std::optional<CsvHeader> header;
  /// If true, a raster that may or may not be in degrees is refused, as searches require.
  bool needs_lengths = true;
  /// If this is set, a scenario's map must fit these heights, and has walls where they are missing.
  std::shared_ptr<const LoadedHeights> heights;
  /// If this is set, a scenario's map must hold the cells of these links.
  std::shared_ptr<const LoadedLinks> links;
  /// If this is set, the first map of a scenario puts its rules here, and later ones must agree.
  std::shared_ptr<std::optional<MapRules>> rules_of_maps;
  /// If true, Tiled's polylines are fences, which forbid steps and block no cell.
  bool thin = false;
  /// This numbers the band to read of a GeoTIFF, from 1. If unset, there must be just one.
  std::optional<int> band;
};

struct LoadedMap {
  Grid grid;
  /// This says whether numbers were read as walls or costs, for a format that holds numbers.
  std::optional<Cells> cells;
  /// The notes tell the user what was assumed or skipped while reading the file.
  std::vector<std::string> notes;
  MapFormat format = MapFormat::movingai;
  /// These are the names of the layers that were read, for a Tiled or LDtk map.
  std::vector<std::string> layers;
  /// This is the grey level below which pixels were read as walls, for a picture.
  std::optional<int> threshold;
  /// This grid's free cells are the water (`W`) of a Moving AI map that was read as walls, if any.
  Grid water;
  /// This says in words how the map was read, for formats that can be read in several ways.
  std::string method;
  /// The frame places the map in the world. It is set through `place`.
  std::optional<Frame> frame;
  RasterPlace raster;
  /// Under `Cells::heights` these are the heights, row by row. The grid is then even ground, with a
  /// wall for each missing height.
  std::vector<double> heights;
  MapRules rules;

  /// Sets the frame, and the rules that follow from it.
  void place(const Frame& given);
  /// Makes room for the rows of a map of this size.
  void reserve(Extent extent);
  /// Adds a row of costs at the bottom, or under `Cells::heights` a row of heights.
  void add_row(std::span<const double> values);
  /// Returns the value that `add_row` was given for a cell.
  [[nodiscard]] double value(Point cell) const {
    return cells == Cells::heights ? heights[grid.extent().index_of(cell)] : grid.cost(cell);
  }
};

/// This starts the line in which a CSV file says whether its numbers are walls or costs.
inline constexpr std::string_view csv_cells_directive = "# gridpath: cells=";
/// These start the lines in which a CSV file says where it lies. The first is followed by the x and
/// y of a `Frame`'s origin, its cell size, its yaw, its aspect and its equator's radius.
inline constexpr std::string_view csv_frame_directive = "# gridpath: frame=";
inline constexpr std::string_view csv_projection_directive = "# gridpath: projection=";

}  // namespace gridpath
