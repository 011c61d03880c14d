#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "gridpath/files/png_writer.hpp"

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
};

inline constexpr Ink path_ink = 2 * Ground::levels * Ground::levels;
inline constexpr Ink start_ink = path_ink + 1;
inline constexpr Ink goal_ink = path_ink + 2;
inline constexpr Ink node_ink = path_ink + 3;
inline constexpr Ink paper_ink = path_ink + 4;

[[nodiscard]] constexpr Ink ink_of(Ground ground) {
  return static_cast<Ink>((((ground.walls * Ground::levels) + ground.shade) * 2) +
                          (ground.is_expanded ? 1 : 0));
}

/// For an ink below `path_ink`.
[[nodiscard]] constexpr Ground ground_of(Ink ink) {
  return {ink / 2 / Ground::levels, ink / 2 % Ground::levels, ink % 2 != 0};
}

[[nodiscard]] std::span<const Colour> palette();

[[nodiscard]] Colour mix(Colour from, Colour to, double share);
/// Such as "#d54000".
[[nodiscard]] std::string hex_of(Colour colour);

}  // namespace gridpath
