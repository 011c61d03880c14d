#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "grid/grid.hpp"

namespace gridpath {

enum class MapKind : std::uint8_t { random, maze, rooms, caves, terrain };

constexpr auto names_of(MapKind) {
  return std::to_array<std::string_view>({"random", "maze", "rooms", "caves", "terrain"});
}

struct MapRecipe {
  MapKind kind = MapKind::random;
  Extent extent{256, 256};
  std::uint64_t seed = 1;
  /// The density is the share of walls in a random map.
  std::optional<double> density;
  /// The scale is the size in cells of a corridor, a room, a cave or a hill.
  std::optional<int> scale;
};

/// Returns the recipe's map, which is the same on every platform. Throws an `Error` for a setting
/// that the kind of map does not use.
[[nodiscard]] Grid generate_map(const MapRecipe& recipe);

}  // namespace gridpath
