#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <utility>
#include <vector>

#include "draw/palette.hpp"
#include "draw/panel.hpp"
#include "draw/pictures.hpp"
#include "draw/raster.hpp"
#include "files/text.hpp"
#include "grid/area.hpp"
#include "grid/point.hpp"

namespace gridpath {
namespace {

char letter_of(ColourIndex colour) {
  if (colour >= path_colour) {
    return std::string_view("*SG+ ")[colour - path_colour];
  }
  const MapPixel pixel = map_pixel_of(colour);
  if (2 * pixel.walls >= MapPixel::levels) {
    return '#';
  }
  if (pixel.is_margin && !pixel.is_expanded) {
    return 'x';
  }
  return pixel.is_expanded ? '+' : std::string_view(".,:;~=%&")[pixel.shade];
}

/// Returns a letter for each pixel. Shifted rows or columns take twice the room, if `room` has it.
std::string ascii_lines(const Panel& panel, Extent room) {
  const Raster picture = panel.plane.is_regular() ? flatten(panel, {}) : flatten_by_cells(panel);
  const Lattice& lattice = panel.plane.lattice();
  const bool is_spread =
      panel.block == 1 && room.contains(lattice.position(whole(picture.extent()).end));
  std::vector<std::string> lines;
  for_each_point(picture.extent(), [&](Point pixel) {
    const auto [x, y] = is_spread ? lattice.position(pixel) : pixel;
    lines.resize(std::max<std::size_t>(lines.size(), y + 1));
    lines[y].resize(x, ' ');
    lines[y] += letter_of(picture.at(pixel));
  });
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

/// Returns a close match among the 256 terminal colours, which have a 6x6x6 cube and 24 greys.
int terminal_colour(ColourIndex colour) {
  const auto [red, green, blue] = palette()[colour];
  if (std::max({red, green, blue}) - std::min({red, green, blue}) < 17) {
    return 232 + std::clamp((green - 3) / 10, 0, 23);
  }
  const auto level = [](int part) { return part < 48 ? 0 : std::max(1, (part - 35) / 40); };
  return 16 + (36 * level(red)) + (6 * level(green)) + level(blue);
}

std::string block_line(const Raster& picture, int y) {
  std::string text;
  std::string in_force;
  for (int x = 0; x < picture.extent().width; ++x) {
    std::string colours = fmt::format("\x1b[38;5;{}m", terminal_colour(picture.at({x, y})));
    if (y + 1 < picture.extent().height) {
      colours += fmt::format("\x1b[48;5;{}m", terminal_colour(picture.at({x, y + 1})));
    }
    text += (colours == in_force ? "" : colours) + "▀";
    in_force = std::move(colours);
  }
  return text + "\x1b[0m\n";
}

std::string block_lines(const Panel& panel, Extent room) {
  const auto [width, height] = panel.background.extent();
  const bool is_tiny = 4 * width <= room.width && 4 * height <= room.height;
  const Raster picture = is_tiny || panel.plane.is_regular()
                             ? flatten(panel, {.zoom = is_tiny ? 3 : 1})
                             : flatten_by_cells(panel);
  std::string text;
  for (int y = 0; y < picture.extent().height; y += 2) {
    text += block_line(picture, y);
  }
  return text;
}

}  // namespace

std::string text_picture(const Scene& scene, Screen screen) {
  std::vector<Panel> panels = panels_of(scene, screen.capacity());
  std::string text;
  for (Panel& panel : panels) {
    if (!screen.has_colour) {
      panel.relief.clear();
    }
    if (panels.size() > 1) {
      text += printable(panel.caption) + '\n';
    }
    text += screen.has_colour ? block_lines(panel, screen.capacity())
                              : ascii_lines(panel, screen.capacity());
  }
  if (const int block = panels.front().block; block > 1) {
    text += fmt::format("scale 1:{}\n", block);
  }
  return text;
}

}  // namespace gridpath
