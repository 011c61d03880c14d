#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "files/png_writer.hpp"

namespace gridpath {

/// What a pixel shows, as a place in `palette()`.
using Ink = std::uint8_t;

/// A pixel of the map, which may stand for a block of cells.
struct Ground {
  static constexpr int levels = 8;

  /// From no walls to only walls, and from the cheapest cost to the dearest.
  int walls = 0;
  int shade = 0;
  bool is_expanded = false;
  /// Most of its cells that are not walls are closed by `Rules::radius`. It then has no shade.
  bool is_margin = false;
};

/// The margin of walls takes the place of one more shade.
inline constexpr int floor_kinds = Ground::levels + 1;
inline constexpr Ink path_ink = 2 * Ground::levels * floor_kinds;
inline constexpr Ink start_ink = path_ink + 1;
inline constexpr Ink goal_ink = path_ink + 2;
inline constexpr Ink node_ink = path_ink + 3;
inline constexpr Ink paper_ink = path_ink + 4;

[[nodiscard]] constexpr Ink ink_of(Ground ground) {
  const int floor = ground.is_margin ? Ground::levels : ground.shade;
  return static_cast<Ink>((((ground.walls * floor_kinds) + floor) * 2) +
                          (ground.is_expanded ? 1 : 0));
}

/// For an ink below `path_ink`.
[[nodiscard]] constexpr Ground ground_of(Ink ink) {
  const int floor = ink / 2 % floor_kinds;
  return {ink / 2 / floor_kinds, floor % Ground::levels, ink % 2 != 0, floor == Ground::levels};
}

[[nodiscard]] std::span<const Colour> palette();

[[nodiscard]] Colour mix(Colour from, Colour to, double share);
/// Such as "#d54000".
[[nodiscard]] std::string hex_of(Colour colour);

}  // namespace gridpath
