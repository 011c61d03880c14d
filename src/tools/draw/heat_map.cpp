#include "draw/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "draw/relief.hpp"

namespace gridpath {
namespace {

/// Returns the smallest number of the form 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double times : {1, 2, 5}) {
    if (times * power >= least) {
      return times * power;
    }
  }
  return 10 * power;
}

ColourIndex block_colour(const FieldScene& scene, const Grid& ruled, Area block,
                         const HeatMap& map) {
  std::size_t walls = 0;
  std::size_t closed = 0;
  double least = wall;
  for_each_point(block, [&](Point cell) {
    walls += scene.grid->is_free(cell) ? 0 : 1;
    closed += ruled.is_free(cell) ? 0 : 1;
    least = std::min(least, scene.field->cost(cell));
  });
  if (2 * closed > block.extent().cell_count()) {
    return 2 * walls >= closed ? HeatMap::wall_colour : HeatMap::margin_colour;
  }
  return least == wall ? ColourIndex{HeatMap::unreached_colour}
                       : static_cast<ColourIndex>(
                             std::min(static_cast<int>(least / map.band_width), map.bands - 1));
}

Stroke between_pixels(Point from, Point to) {
  return {{1.0 * from.x, 1.0 * from.y}, {1.0 * to.x, 1.0 * to.y}};
}

/// Returns the direction in the plane of the field's step from a cell, or 0,0 if it has none.
PlanePoint heading_in_plane(const Field& field, const MapPlane& plane, Point cell) {
  const Point next = cell + field.direction(cell);
  const std::optional<Direction> heading = plane.lattice().heading_between(cell, next);
  const PlanePoint to = heading ? plane.centre_toward(cell, *heading) : plane.centre_of(next);
  return {to.x - plane.centre_of(cell).x, to.y - plane.centre_of(cell).y};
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
  const bool is_small = 3 * side < std::max(map.width, map.height);
  return is_small && scene.rules.topology == Topology::square ? used.grown(rim, rim, map)
                                                              : whole(map);
}

}  // namespace

HeatMap::HeatMap(const FieldScene& scene, Extent most)
    : plane(scene.grid->extent(), scene.rules),
      links(strokes_of(scene.rules.links, plane)),
      elevation(scene.rules.elevation),
      window(window_for(scene)),
      block(std::max(blocks_in(window.extent().width, most.width),
                     blocks_in(window.extent().height, most.height))),
      background(
          {blocks_in(window.extent().width, block), blocks_in(window.extent().height, block)},
          blank_colour),
      zoom(std::clamp(1024 / std::max(background.extent().width, background.extent().height), 1,
                      64)) {
  double dearest = 0;
  for (const double cost : scene.field->costs()) {
    dearest = std::max(dearest, cost < wall ? cost : 0);
  }
  if (dearest > 0) {
    band_width = round_step(dearest / int{most_bands});
    bands = std::clamp(static_cast<int>(dearest / band_width) + 1, 1, int{most_bands});
  }
  const std::optional<Grid> ruled = map_with_margins(*scene.grid, scene.rules);
  for_each_point(background.extent(), [&](Point pixel) {
    const Area cells =
        square_at(window.first + (pixel * block), block).grown(0, 0, scene.grid->extent());
    background.set(pixel, block_colour(scene, ruled ? *ruled : *scene.grid, cells, *this));
    has_margin = has_margin || background.at(pixel) == margin_colour;
  });
}

/// Returns the palette. Its colours darken as cost rises, so they keep their order in greyscale.
std::vector<Colour> HeatMap::colours() const {
  constexpr std::array<Colour, 4> stops{
      {{255, 244, 170}, {160, 220, 160}, {80, 180, 200}, {120, 120, 215}}};
  std::vector<Colour> all;
  for (int band = 0; band < most_bands; ++band) {
    const double place = std::min(1.0, band / std::max(bands - 1.0, 1.0)) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    all.push_back(mix(stops[stop], stops[stop + 1], place - static_cast<double>(stop)));
  }
  all.insert(all.end(), {palette()[colour_index_of({.walls = MapPixel::levels - 1})],
                         {226, 224, 222},
                         {255, 255, 255},
                         {25, 25, 35},
                         palette()[path_colour],
                         palette()[paper_colour],
                         palette()[colour_index_of({.is_margin = true})],
                         palette()[fence_colour],
                         palette()[one_way_colour],
                         palette()[portal_colour]});
  add_relief_colours(all, most_bands);
  return all;
}

Raster HeatMap::enlarged() const {
  Raster shaded = background;
  const std::vector<std::int8_t> relief =
      elevation == nullptr ? std::vector<std::int8_t>() : shaded_relief(*elevation, window, block);
  for (std::size_t place = 0; place < relief.size(); ++place) {
    const Point pixel = background.extent().point_at(static_cast<CellIndex>(place));
    // Only one step of light is taken, since more would wash the bands out.
    shaded.set(pixel, in_relief(background.at(pixel), std::min<int>(relief[place], 1), most_bands,
                                first_shaded_colour));
  }
  return plane.enlarged(shaded, block, zoom, contour_colour, blank_colour);
}

Point HeatMap::centre_of(Point cell) const {
  if (plane.lattice().is_square()) {
    return pixel_of(cell) * zoom + Point{zoom / 2, zoom / 2};
  }
  const auto [x, y] = plane.centre_of(cell);
  return {static_cast<int>(x * scale()), static_cast<int>(y * scale())};
}

std::vector<Stroke> HeatMap::contours() const {
  std::vector<Stroke> strokes;
  for_each_point(plane.lattice().is_square() ? background.extent() : Extent(), [&](Point pixel) {
    for (const Point side : {Point{1, 0}, Point{0, 1}}) {
      if (background.extent().contains(pixel + side) &&
          background.at(pixel) != background.at(pixel + side) &&
          std::max(background.at(pixel), background.at(pixel + side)) < most_bands) {
        strokes.push_back(between_pixels((pixel + side) * zoom, (pixel + Point{1, 1}) * zoom));
      }
    }
  });
  return strokes;
}

std::vector<Stroke> HeatMap::arrows(const Field& field) const {
  constexpr int least_spacing = 24;
  const int spacing = blocks_in(least_spacing, zoom);
  const double half = 0.3 * spacing * zoom;
  std::vector<Stroke> strokes;
  for (int y = std::min(spacing, background.extent().height) / 2; y < background.extent().height;
       y += spacing) {
    for (int x = std::min(spacing, background.extent().width) / 2; x < background.extent().width;
         x += spacing) {
      const Point cell = window.first + (Point{x, y} * block);
      const PlanePoint step = heading_in_plane(field, plane, cell);
      const auto toward = [&](double angle, double length) {
        angle += std::atan2(step.y, step.x);
        return Point{static_cast<int>(std::lround(length * std::cos(angle))),
                     static_cast<int>(std::lround(length * std::sin(angle)))};
      };
      const auto is_on_wall = [&](double along) {
        const Point dot = centre_of(cell) + toward(0, along * half);
        const Point pixel =
            plane.lattice().is_square()
                ? Point{dot.x / zoom, dot.y / zoom}
                : pixel_of(plane.cell_at({dot.x / scale(), dot.y / scale()}).value_or(cell));
        return !background.extent().contains(pixel) || background.at(pixel) == wall_colour ||
               background.at(pixel) == margin_colour;
      };
      if (const Point tip = centre_of(cell) + toward(0, half);
          step != PlanePoint{} &&
          std::ranges::none_of(std::array{-1.0, -0.5, 0.5, 1.0}, is_on_wall)) {
        strokes.insert(strokes.end(), {between_pixels(centre_of(cell) - toward(0, half), tip),
                                       between_pixels(tip - toward(0.5, 0.75 * half), tip),
                                       between_pixels(tip - toward(-0.5, 0.75 * half), tip)});
      }
    }
  }
  return strokes;
}

std::string HeatMap::label(int band) const { return fmt::format("{:g}", band * band_width); }

}  // namespace gridpath
