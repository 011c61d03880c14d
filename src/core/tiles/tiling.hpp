#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "grid/area.hpp"
#include "grid/direction.hpp"

namespace gridpath {

/// A tile is a square of this many cells a side. Neighbouring tiles share a row or a column, so
/// every step lies wholly in some tile, and a path can leave a tile only from a shared cell.
inline constexpr int tile_side = 16;
inline constexpr int tile_pitch = tile_side - 1;
inline constexpr int tile_cells = tile_side * tile_side;
/// A border has a place for each cell of a tile's four sides, so each corner appears twice.
inline constexpr int border_size = 4 * tile_side;

/// Holds a path cost for each cell of a tile, row by row.
struct alignas(64) TileCosts : std::array<double, tile_cells> {};
/// Holds a number for each cell of one side of a tile, from left to right or from top to bottom.
struct alignas(64) SideCosts : std::array<double, tile_side> {};
/// Holds a number for each cell of a tile's sides, which are indexed by the straight `Direction`s.
using BorderCosts = std::array<SideCosts, 4>;
/// Points to the costs of a tile's sides, which lie apart because neighbours share them.
using BorderView = std::array<const SideCosts*, 4>;

/// Returns the offset from a tile's top left cell to the cell at this place of its border.
[[nodiscard]] constexpr Point border_offset(int place) {
  const int along = place % tile_side;
  const std::array<Point, 4> by_side{
      {{along, 0}, {tile_pitch, along}, {along, tile_pitch}, {0, along}}};
  return by_side[place / tile_side];
}

/// These are the two border places of each corner of a tile.
inline constexpr std::array<std::array<int, 2>, 4> corner_places{
    {{0, 48}, {15, 16}, {31, 47}, {32, 63}}};
static_assert(std::ranges::all_of(corner_places, [](const std::array<int, 2>& places) {
  return border_offset(places[0]) == border_offset(places[1]);
}));

/// Returns the position in a `TileCosts` of the cell at this offset from the tile's top left cell.
[[nodiscard]] constexpr int place_in_tile(Point offset) {
  return (offset.y * tile_side) + offset.x;
}

/// Cuts a map into tiles. A tile is named by its column and row among the tiles, as a `Point`.
class Tiling {
 public:
  explicit Tiling(Extent map)
      : map_(map), tiles_{count_along(map.width), count_along(map.height)} {}

  [[nodiscard]] Extent tiles() const { return tiles_; }
  [[nodiscard]] static Point corner_of(Point tile) { return tile * tile_pitch; }
  /// Returns the tile's cells that lie on the map.
  [[nodiscard]] Area cells_of(Point tile) const {
    return square_at(corner_of(tile), tile_side).grown(0, 0, map_);
  }
  /// Returns the cells for which `tile_of` gives this tile.
  [[nodiscard]] Area own_cells_of(Point tile) const {
    const Area cells = cells_of(tile);
    return {cells.first, cells.end - Point{tile.x + 1 < tiles_.width ? 1 : 0,
                                           tile.y + 1 < tiles_.height ? 1 : 0}};
  }
  /// Returns one tile that holds the cell.
  [[nodiscard]] Point tile_of(Point cell) const {
    return {std::min(cell.x / tile_pitch, tiles_.width - 1),
            std::min(cell.y / tile_pitch, tiles_.height - 1)};
  }
  /// Returns all tiles that hold any of the cells, of which there must be at least one.
  [[nodiscard]] Area tiles_over(Area cells) const {
    return {{(cells.first.x - 1) / tile_pitch, (cells.first.y - 1) / tile_pitch},
            tile_of(cells.end - Point{1, 1}) + Point{1, 1}};
  }

 private:
  static int count_along(int cells) { return std::max(1, (cells + tile_pitch - 2) / tile_pitch); }

  Extent map_;
  Extent tiles_;
};

}  // namespace gridpath
