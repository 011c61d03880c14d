#include "draw/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "draw/scene.hpp"
#include "grid/area.hpp"

namespace gridpath {
namespace {

int parts_of(int whole, int part) { return (whole + part - 1) / part; }

/// The least of 1, 2 and 5 times a power of ten that is no less.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double times : {1, 2, 5}) {
    if (times * power >= least) {
      return times * power;
    }
  }
  return 10 * power;
}

Ink ink_for(const FieldScene& scene, const Grid& ruled, Area block, const HeatMap& map) {
  std::size_t walls = 0;
  std::size_t closed = 0;
  double least = wall;
  for_each_point(block, [&](Point cell) {
    walls += scene.grid->is_free(cell) ? 0 : 1;
    closed += ruled.is_free(cell) ? 0 : 1;
    least = std::min(least, scene.field->cost(cell));
  });
  if (2 * closed > block.extent().cell_count()) {
    return 2 * walls >= closed ? HeatMap::wall_ink : HeatMap::margin_ink;
  }
  return least == wall
             ? Ink{HeatMap::unreached_ink}
             : static_cast<Ink>(std::min(static_cast<int>(least / map.band_width), map.bands - 1));
}

Area window_for(const FieldScene& scene) {
  const Extent map = scene.grid->extent();
  Area used{{map.width, map.height}, {}};
  const auto take = [&](Point cell) { used = used.including(cell); };
  std::ranges::for_each(scene.sources, take);
  for_each_point(map, [&](Point cell) {
    if (scene.field->cost(cell) < wall) {
      take(cell);
    }
  });
  constexpr int rim = 8;
  const int side = longer_side(used.end - used.first) + (2 * rim);
  return 3 * side < std::max(map.width, map.height) ? used.grown(rim, rim, map) : whole(map);
}

}  // namespace

HeatMap::HeatMap(const FieldScene& scene, Extent most)
    : window(window_for(scene)),
      block(std::max(parts_of(window.extent().width, most.width),
                     parts_of(window.extent().height, most.height))),
      ground({parts_of(window.extent().width, block), parts_of(window.extent().height, block)},
             blank_ink),
      zoom(std::clamp(1024 / std::max(ground.extent().width, ground.extent().height), 1, 64)) {
  double dearest = 0;
  for (const double cost : scene.field->costs()) {
    dearest = std::max(dearest, cost < wall ? cost : 0);
  }
  if (dearest > 0) {
    band_width = round_step(dearest / int{most_bands});
    bands = std::clamp(static_cast<int>(dearest / band_width) + 1, 1, int{most_bands});
  }
  const std::optional<Grid> ruled = ground_under(*scene.grid, scene.rules);
  for_each_point(ground.extent(), [&](Point pixel) {
    const Area cells =
        square_at(window.first + (pixel * block), block).grown(0, 0, scene.grid->extent());
    ground.set(pixel, ink_for(scene, ruled ? *ruled : *scene.grid, cells, *this));
    has_margin = has_margin || ground.at(pixel) == margin_ink;
  });
}

/// The bands grow steadily darker, so they keep their order in grey.
std::vector<Colour> HeatMap::colours() const {
  constexpr std::array<Colour, 4> stops{
      {{255, 244, 170}, {160, 220, 160}, {80, 180, 200}, {120, 120, 215}}};
  std::vector<Colour> all;
  for (int band = 0; band < most_bands; ++band) {
    const double place = std::min(1.0, band / std::max(bands - 1.0, 1.0)) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    all.push_back(mix(stops[stop], stops[stop + 1], place - static_cast<double>(stop)));
  }
  all.insert(all.end(), {palette()[ink_of({.walls = Ground::levels - 1})],
                         {226, 224, 222},
                         {255, 255, 255},
                         {25, 25, 35},
                         palette()[path_ink],
                         palette()[paper_ink],
                         palette()[ink_of({.is_margin = true})]});
  return all;
}

Point HeatMap::centre_of(Point cell) const {
  return pixel_of(cell) * zoom + Point{zoom / 2, zoom / 2};
}

std::vector<HeatMap::Stroke> HeatMap::contours() const {
  std::vector<Stroke> strokes;
  for_each_point(ground.extent(), [&](Point pixel) {
    for (const Point side : {Point{1, 0}, Point{0, 1}}) {
      if (ground.extent().contains(pixel + side) && ground.at(pixel) != ground.at(pixel + side) &&
          std::max(ground.at(pixel), ground.at(pixel + side)) < most_bands) {
        strokes.push_back({(pixel + side) * zoom, (pixel + Point{1, 1}) * zoom});
      }
    }
  });
  return strokes;
}

std::vector<HeatMap::Stroke> HeatMap::arrows(const Field& field) const {
  constexpr int least_spacing = 24;
  const int spacing = parts_of(least_spacing, zoom);
  const double half = 0.3 * spacing * zoom;
  std::vector<Stroke> strokes;
  for (int y = std::min(spacing, ground.extent().height) / 2; y < ground.extent().height;
       y += spacing) {
    for (int x = std::min(spacing, ground.extent().width) / 2; x < ground.extent().width;
         x += spacing) {
      const Point cell = window.first + (Point{x, y} * block);
      const Point way = field.direction(cell);
      const auto toward = [&](double angle, double length) {
        angle += std::atan2(way.y, way.x);
        return Point{static_cast<int>(std::lround(length * std::cos(angle))),
                     static_cast<int>(std::lround(length * std::sin(angle)))};
      };
      const auto is_on_wall = [&](double along) {
        const Point dot = centre_of(cell) + toward(0, along * half);
        const Point pixel{dot.x / zoom, dot.y / zoom};
        return !ground.extent().contains(pixel) || ground.at(pixel) == wall_ink ||
               ground.at(pixel) == margin_ink;
      };
      if (const Point tip = centre_of(cell) + toward(0, half);
          way != Point{} && std::ranges::none_of(std::array{-1.0, -0.5, 0.5, 1.0}, is_on_wall)) {
        strokes.insert(strokes.end(), {{centre_of(cell) - toward(0, half), tip},
                                       {tip - toward(0.5, 0.75 * half), tip},
                                       {tip - toward(-0.5, 0.75 * half), tip}});
      }
    }
  }
  return strokes;
}

std::string HeatMap::label(int band) const { return fmt::format("{:g}", band * band_width); }

}  // namespace gridpath
