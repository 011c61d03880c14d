#include "draw/palette.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

namespace gridpath {
namespace {

Colour colour_of(MapPixel pixel) {
  constexpr double top = MapPixel::levels - 1;
  constexpr Colour margin{200, 170, 200};
  Colour floor = pixel.is_margin ? margin : mix({247, 245, 240}, {166, 128, 74}, pixel.shade / top);
  if (pixel.is_expanded) {
    floor = mix(floor, {40, 150, 230}, 0.55);
  }
  return mix(floor, {43, 48, 59}, pixel.walls / top);
}

std::vector<Colour> make_palette() {
  std::vector<Colour> colours(cell_edge_colour + 1);
  for (ColourIndex colour = 0; colour < path_colour; ++colour) {
    colours[colour] = colour_of(map_pixel_of(colour));
  }
  // Colour-blind readers can tell these colours apart. Start and goal also differ in shape.
  colours[path_colour] = {213, 64, 0};
  colours[start_colour] = {0, 158, 115};
  colours[goal_colour] = {150, 40, 170};
  colours[node_colour] = {20, 110, 200};
  colours[paper_colour] = {255, 255, 255};
  colours[fence_colour] = {43, 48, 59};
  colours[one_way_colour] = {0, 114, 178};
  colours[portal_colour] = {204, 81, 167};
  colours[cell_edge_colour] = {205, 205, 205};
  add_relief_colours(colours, 2 * MapPixel::levels);
  return colours;
}

}  // namespace

void add_relief_colours(std::vector<Colour>& colours, int count) {
  for (int relief = -relief_steps; relief <= relief_steps; ++relief) {
    for (int colour = 0; colour < count && relief != 0; ++colour) {
      colours.push_back(relief < 0 ? mix(colours[colour], {0, 0, 0}, -0.11 * relief)
                                   : mix(colours[colour], {255, 255, 255}, 0.25 * relief));
    }
  }
}

Colour mix(Colour from, Colour to, double share) {
  const auto part = [share](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue)};
}

std::string hex_of(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::span<const Colour> palette() {
  static const std::vector<Colour> colours = make_palette();
  return colours;
}

}  // namespace gridpath
