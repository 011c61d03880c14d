#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "files/png_writer.hpp"

namespace gridpath {

using ColourIndex = std::uint8_t;

/// This describes one pixel of a drawn map, which may stand for a block of cells.
struct MapPixel {
  static constexpr int levels = 8;

  /// `walls` grades the pixel's share of wall cells, and `shade` its cost, from 0 to `levels` - 1.
  int walls = 0;
  int shade = 0;
  bool is_expanded = false;
  /// True if most of the pixel's free cells are too near a wall for the unit. It overrides `shade`.
  bool is_margin = false;
};

/// This counts the colours of free ground: one for each cost level, and one for too near a wall.
inline constexpr int floor_kinds = MapPixel::levels + 1;
inline constexpr ColourIndex path_colour = 2 * MapPixel::levels * floor_kinds;
inline constexpr ColourIndex start_colour = path_colour + 1;
inline constexpr ColourIndex goal_colour = path_colour + 2;
inline constexpr ColourIndex node_colour = path_colour + 3;
inline constexpr ColourIndex paper_colour = path_colour + 4;

[[nodiscard]] constexpr ColourIndex colour_index_of(MapPixel pixel) {
  const int floor = pixel.is_margin ? MapPixel::levels : pixel.shade;
  return static_cast<ColourIndex>((((pixel.walls * floor_kinds) + floor) * 2) +
                                  (pixel.is_expanded ? 1 : 0));
}

/// Returns the map pixel that a colour index encodes. The index must be below `path_colour`.
[[nodiscard]] constexpr MapPixel map_pixel_of(ColourIndex colour) {
  const int floor = colour / 2 % floor_kinds;
  return {colour / 2 / floor_kinds, floor % MapPixel::levels, colour % 2 != 0,
          floor == MapPixel::levels};
}

[[nodiscard]] std::span<const Colour> palette();

[[nodiscard]] Colour mix(Colour from, Colour to, double share);
/// Returns a colour in CSS notation, such as "#d54000".
[[nodiscard]] std::string hex_of(Colour colour);

}  // namespace gridpath
