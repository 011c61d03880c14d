#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gridpath/formats/legend.hpp"
#include "gridpath/grid/grid.hpp"

namespace gridpath {

/// Tiled keeps a tile's flips and turns in the top four bits of its id.
inline constexpr std::uint32_t tile_id_mask = 0x0FFF'FFFF;

/// A layer of a Tiled map, as the file has it.
struct TileLayer {
  std::string name;
  Extent extent;
  bool has_data = false;
  /// The tiles are in one of these two.
  std::vector<std::uint32_t> ids;
  std::string base64;
  std::string compression;
};

/// An empty cell is free and a tile is a wall, unless the legend says otherwise. Throws an `Error`
/// unless there is exactly one id for each cell.
[[nodiscard]] Grid grid_of(const TileLayer& layer, const Legend& legend);

}  // namespace gridpath
