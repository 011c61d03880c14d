#include "draw/panel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "draw/palette.hpp"
#include "draw/relief.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/path.hpp"
#include "gridpath/observer.hpp"

namespace gridpath {
namespace {

constexpr int top_level = MapPixel::levels - 1;

/// This maps a cost to a shade by its logarithm, since costs may span seven orders of magnitude.
class Shading {
 public:
  explicit Shading(const Grid& grid) : cheapest_(grid.cheapest_cost()) {
    const double dearest = grid.costs().range().dearest;
    levels_per_log_ = dearest > cheapest_ ? top_level / std::log(dearest / cheapest_) : 0;
  }

  [[nodiscard]] int level(double cost) const {
    return static_cast<int>(std::lround(std::log(cost / cheapest_) * levels_per_log_));
  }

 private:
  double cheapest_;
  double levels_per_log_ = 0;
};

/// Averages a block of cells into a pixel. `ruled` is `map` after applying radius and clearance.
MapPixel average(const Grid& map, const Grid& ruled, Area block, const Shading& shading) {
  int free = 0;
  int margin = 0;
  double total = 0;
  for_each_point(block, [&](Point cell) {
    if (ruled.is_free(cell)) {
      ++free;
      total += ruled.cost(cell);
    } else if (map.is_free(cell)) {
      ++margin;
    }
  });
  const double walled = 1 - ((free + margin) / static_cast<double>(block.extent().cell_count()));
  return {.walls = static_cast<int>(std::lround(walled * top_level)),
          .shade = free == 0 ? 0 : shading.level(total / free),
          .is_margin = margin > free};
}

Raster shrink(const Grid& map, Rules rules, int block) {
  Raster background({blocks_in(map.width(), block), blocks_in(map.height(), block)}, paper_colour);
  const std::optional<Grid> with_margins = map_with_margins(map, rules);
  const Grid& ruled = with_margins ? *with_margins : map;
  const Shading shading(ruled);
  for_each_point(background.extent(), [&](Point pixel) {
    const Area cells = square_at(pixel * block, block).grown(0, 0, map.extent());
    background.set(pixel, colour_index_of(average(map, ruled, cells, shading)));
  });
  return background;
}

class ExpansionMarker final : public SearchObserver {
 public:
  explicit ExpansionMarker(Panel& panel) : panel_(&panel) {}

  void on_reach(Point, Point, double, double) override {}

  void on_expand(Point at) override {
    if (panel_->has_few_nodes()) {
      const bool is_corner = panel_->is_in_plane && !panel_->nodes.empty();
      panel_->nodes.push_back(is_corner ? in_cells(at * 2) : panel_->mark_for(at));
    }
    if (panel_->is_in_plane && panel_->has_few_nodes()) {
      return;
    }
    const Point pixel{at.x / panel_->block, at.y / panel_->block};
    MapPixel shown = map_pixel_of(panel_->background.at(pixel));
    shown.is_expanded = true;
    panel_->background.set(pixel, colour_index_of(shown));
  }

 private:
  Panel* panel_;
};

/// Draws a segment at a scale of one pixel a cell. Along a wall's edge it colours the free side.
void draw_beside_walls(const Raster& background, PlanePoint from, PlanePoint to, Raster& picture) {
  const int steps =
      static_cast<int>(std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))));
  for (int done = 0; done < steps; ++done) {
    const double share = (done + 0.5) / steps;
    const PlanePoint point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
    for (const double back : {0.0, 1e-6}) {
      if (const Point cell{static_cast<int>(point.x - back), static_cast<int>(point.y - back)};
          background.extent().contains(cell) && map_pixel_of(background.at(cell)).walls == 0 &&
          !map_pixel_of(background.at(cell)).is_margin) {
        picture.set(cell, path_colour);
        break;
      }
    }
  }
}

/// A map is shrunk to at most `largest_side` pixels, or enlarged to about `preferred_side`.
constexpr int largest_side = 1024;
constexpr int preferred_side = 800;
constexpr int largest_zoom = 64;
constexpr int most_columns = 3;

}  // namespace

std::vector<Panel> panels_of(const Scene& scene, Extent most) {
  const Grid& grid = *scene.grid;
  const int block =
      std::max(blocks_in(grid.width(), most.width), blocks_in(grid.height(), most.height));
  const MapPlane plane(grid.extent(), scene.rules);
  const Panel bare{
      .plane = plane,
      .background = shrink(grid, scene.rules, block),
      .relief = scene.rules.elevation == nullptr
                    ? std::vector<std::int8_t>()
                    : shaded_relief(*scene.rules.elevation, whole(grid.extent()), block),
      .links = strokes_of(scene.rules.links, plane),
      .block = block,
      .query = scene.query,
      .stops = scene.stops};
  std::vector<Panel> panels(std::max<std::size_t>(scene.searches.size(), 1), bare);
  for (std::size_t number = 0; number < scene.searches.size(); ++number) {
    const DrawnSearch& search = scene.searches[number];
    panels[number].caption = caption_of(search);
    panels[number].path = search.path;
    panels[number].is_in_plane = search.is_in_plane;
    panels[number].anchor = search.is_in_plane ? scene.rules.anchor : Anchor::centre;
    ExpansionMarker marker(panels[number]);
    search.trace(marker);
  }
  return panels;
}

Raster Panel::shaded_background() const {
  Raster shaded = background;
  for (std::size_t place = 0; place < relief.size(); ++place) {
    const Point pixel = background.extent().point_at(static_cast<CellIndex>(place));
    shaded.set(pixel, in_relief(background.at(pixel), relief[place], 2 * MapPixel::levels,
                                cell_edge_colour + 1));
  }
  return shaded;
}

Raster Panel::enlarged_background(int zoom) const {
  return plane.enlarged(shaded_background(), block, zoom, cell_edge_colour, paper_colour);
}

Raster flatten_by_cells(const Panel& panel) {
  Raster picture = panel.background;
  const auto mark = [&](Point cell, ColourIndex colour) {
    picture.set({cell.x / panel.block, cell.y / panel.block}, colour);
  };
  for (const PlanePoint centre : panel.path) {
    mark({static_cast<int>(centre.x), static_cast<int>(centre.y)}, path_colour);
  }
  for (const Point stop : panel.stops) {
    mark(stop, goal_colour);
  }
  if (panel.query) {
    mark(panel.query->goal, goal_colour);
    mark(panel.query->start, start_colour);
  }
  return picture;
}

Raster flatten(const Panel& panel, DrawingSizes sizes) {
  const auto pixel_at = [&](PlanePoint point) {
    const auto along = [&](double place) {
      return static_cast<int>(place * sizes.zoom / panel.block);
    };
    return Point{along(point.x), along(point.y)};
  };
  const auto centre = [&](Point cell) { return pixel_at(panel.mark_for(cell)); };
  Raster picture = panel.enlarged_background(sizes.zoom);
  const double scale = 1.0 * sizes.zoom / panel.block;
  draw_links(picture, panel.links, scale, fence_colour);
  if (const int radius = sizes.end_radius == 0 ? 0 : panel.node_radius(sizes.node_radius);
      radius > 0) {
    for (const PlanePoint node : panel.nodes) {
      picture.fill_disc(pixel_at(node), radius, node_colour);
    }
  }
  const PathStrokes path = strokes_of(panel.path, panel.plane);
  draw_strokes(picture, path.dashes, scale, sizes.path_radius / 2, path_colour);
  for (const std::vector<PlanePoint>& line : path.lines) {
    for (std::size_t leg = 1; leg < line.size(); ++leg) {
      if (panel.is_in_plane && panel.block == 1 && sizes.zoom == 1) {
        draw_beside_walls(panel.background, line[leg - 1], line[leg], picture);
      } else {
        picture.draw_line(pixel_at(line[leg - 1]), pixel_at(line[leg]), sizes.path_radius,
                          path_colour);
      }
    }
  }
  for (const Point stop : panel.stops) {
    picture.fill_disc(centre(stop), sizes.end_radius * 2 / 3, goal_colour);
  }
  if (panel.query) {
    picture.fill_square(centre(panel.query->goal), sizes.end_radius, goal_colour);
    picture.fill_disc(centre(panel.query->start), sizes.end_radius, start_colour);
  }
  return picture;
}

PanelLayout::PanelLayout(const Scene& scene, int caption_height)
    : panels(panels_of(scene, {largest_side, largest_side})), caption_room(caption_height) {
  const auto [width, height] = panels.front().background.extent();
  const int zoom =
      std::clamp(static_cast<int>(std::lround(1.0 * preferred_side / std::max(width, height))), 1,
                 largest_zoom);
  sizes = {.zoom = zoom,
           .path_radius = std::max(2, zoom / 10),
           .end_radius = std::max(10, zoom * 3 / 10),
           .node_radius = zoom < 6 ? 5 : 0};
  columns = panels.size() == 4 ? 2 : std::min(static_cast<int>(panels.size()), most_columns);
  const Panel& first = panels.front();
  panel_extent = first.plane.lattice().is_square()
                     ? Extent{width * zoom, height * zoom}
                     : first.plane.extent_at(1.0 * zoom / first.block);
}

Extent PanelLayout::extent() const {
  const Point last = corner_of(panels.size() - 1);
  return {gap + (columns * (panel_extent.width + gap)), last.y + panel_extent.height + gap};
}

Point PanelLayout::corner_of(std::size_t number) const {
  const auto place = static_cast<int>(number);
  return {gap + (place % columns * (panel_extent.width + gap)),
          gap + caption_room + (place / columns * (caption_room + panel_extent.height + gap))};
}

}  // namespace gridpath
