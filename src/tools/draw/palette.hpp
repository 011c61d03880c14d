#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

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
inline constexpr ColourIndex fence_colour = path_colour + 5;
inline constexpr ColourIndex one_way_colour = path_colour + 6;
inline constexpr ColourIndex portal_colour = path_colour + 7;
inline constexpr ColourIndex cell_edge_colour = path_colour + 8;

/// Shaded relief makes ground lighter or darker by up to this many steps.
inline constexpr int relief_steps = 3;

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

/// Returns the colours of maps. Those of ground without walls are repeated at the end, in relief.
[[nodiscard]] std::span<const Colour> palette();

/// Adds to a palette its first `count` colours in each step of relief but 0, the darkest first.
void add_relief_colours(std::vector<Colour>& colours, int count);
/// Returns the index of `colour` in a step of relief, if it is one of the `count` that
/// `add_relief_colours` has repeated from `first_shaded` on.
[[nodiscard]] constexpr ColourIndex in_relief(ColourIndex colour, int relief, int count,
                                              int first_shaded) {
  return relief == 0 || colour >= count
             ? colour
             : static_cast<ColourIndex>(first_shaded + colour +
                                        (count * (relief + relief_steps - (relief > 0 ? 1 : 0))));
}

[[nodiscard]] Colour mix(Colour from, Colour to, double share);
/// Returns a colour in CSS notation, such as "#d54000".
[[nodiscard]] std::string hex_of(Colour colour);

}  // namespace gridpath
