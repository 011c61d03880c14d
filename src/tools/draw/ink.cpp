#include "draw/ink.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

namespace gridpath {
namespace {

Colour colour_of(Ground ground) {
  constexpr double top = Ground::levels - 1;
  constexpr Colour margin{200, 170, 200};
  Colour floor =
      ground.is_margin ? margin : mix({247, 245, 240}, {166, 128, 74}, ground.shade / top);
  if (ground.is_expanded) {
    floor = mix(floor, {40, 150, 230}, 0.55);
  }
  return mix(floor, {43, 48, 59}, ground.walls / top);
}

std::vector<Colour> make_palette() {
  std::vector<Colour> colours(paper_ink + 1);
  for (Ink ink = 0; ink < path_ink; ++ink) {
    colours[ink] = colour_of(ground_of(ink));
  }
  // These stay apart for colour-blind readers, and the two ends differ in shape as well.
  colours[path_ink] = {213, 64, 0};
  colours[start_ink] = {0, 158, 115};
  colours[goal_ink] = {150, 40, 170};
  colours[node_ink] = {20, 110, 200};
  colours[paper_ink] = {255, 255, 255};
  return colours;
}

}  // namespace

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
