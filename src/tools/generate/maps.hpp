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
  /// The share of walls in a random map.
  std::optional<double> density;
  /// The size in cells of a corridor, a room, a cave's grain or a hill.
  std::optional<int> scale;
};

/// The same recipe gives the same map everywhere. Throws an `Error` for a setting that the kind
/// has no use for.
[[nodiscard]] Grid generate_map(const MapRecipe& recipe);

}  // namespace gridpath
