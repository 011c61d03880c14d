#include "draw/panel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "draw/ink.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/plane.hpp"
#include "gridpath/observer.hpp"

namespace gridpath {
namespace {

constexpr int top_level = Ground::levels - 1;

int divide_up(int number, int divisor) { return (number + divisor - 1) / divisor; }

/// Costs are shaded by their logarithm, since they may span seven orders of magnitude.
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

/// `ruled` is `map` with the margins of its walls.
Ground average(const Grid& map, const Grid& ruled, Area block, const Shading& shading) {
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
  Raster ground({divide_up(map.width(), block), divide_up(map.height(), block)}, paper_ink);
  const std::optional<Grid> with_margins = ground_under(map, rules);
  const Grid& ruled = with_margins ? *with_margins : map;
  const Shading shading(ruled);
  for_each_point(ground.extent(), [&](Point pixel) {
    const Area cells = square_at(pixel * block, block).grown(0, 0, map.extent());
    ground.set(pixel, ink_of(average(map, ruled, cells, shading)));
  });
  return ground;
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
    Ground ground = ground_of(panel_->ground.at(pixel));
    ground.is_expanded = true;
    panel_->ground.set(pixel, ink_of(ground));
  }

 private:
  Panel* panel_;
};

/// Where a cell is one pixel, a segment along an edge takes the free cell beside it.
void draw_beside_walls(const Raster& ground, PlanePoint from, PlanePoint to, Raster& picture) {
  const int steps =
      static_cast<int>(std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))));
  for (int done = 0; done < steps; ++done) {
    const double share = (done + 0.5) / steps;
    const PlanePoint point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
    for (const double back : {0.0, 1e-6}) {
      if (const Point cell{static_cast<int>(point.x - back), static_cast<int>(point.y - back)};
          ground.extent().contains(cell) && ground_of(ground.at(cell)).walls == 0 &&
          !ground_of(ground.at(cell)).is_margin) {
        picture.set(cell, path_ink);
        break;
      }
    }
  }
}

}  // namespace

std::vector<Panel> panels_of(const Scene& scene, Extent most) {
  const Grid& grid = *scene.grid;
  const int block =
      std::max(divide_up(grid.width(), most.width), divide_up(grid.height(), most.height));
  const Panel bare{.ground = shrink(grid, scene.rules, block),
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

Raster flatten(const Panel& panel, Pen pen) {
  const auto pixel_at = [&](PlanePoint point) {
    const auto along = [&](double place) {
      return static_cast<int>(place * pen.zoom / panel.block);
    };
    return Point{along(point.x), along(point.y)};
  };
  const auto centre = [&](Point cell) { return pixel_at(panel.mark_for(cell)); };
  Raster picture = panel.ground.enlarged(pen.zoom);
  if (const int radius = pen.end_radius == 0 ? 0 : panel.node_radius(pen.node_radius); radius > 0) {
    for (const PlanePoint node : panel.nodes) {
      picture.fill_disc(pixel_at(node), radius, node_ink);
    }
  }
  for (std::size_t leg = 1; leg < panel.path.size(); ++leg) {
    if (panel.is_in_plane && panel.block == 1 && pen.zoom == 1) {
      draw_beside_walls(panel.ground, panel.path[leg - 1], panel.path[leg], picture);
    } else {
      picture.draw_line(pixel_at(panel.path[leg - 1]), pixel_at(panel.path[leg]), pen.path_radius,
                        path_ink);
    }
  }
  for (const Point stop : panel.stops) {
    picture.fill_disc(centre(stop), pen.end_radius * 2 / 3, goal_ink);
  }
  if (panel.query) {
    picture.fill_square(centre(panel.query->goal), pen.end_radius, goal_ink);
    picture.fill_disc(centre(panel.query->start), pen.end_radius, start_ink);
  }
  return picture;
}

}  // namespace gridpath
