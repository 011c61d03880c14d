#include "gridpath/draw/panel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "gridpath/draw/ink.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/plane.hpp"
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

Ground average(const Grid& grid, Area block, const Shading& shading) {
  int free = 0;
  double total = 0;
  for_each_point(block, [&](Point cell) {
    if (grid.is_free(cell)) {
      ++free;
      total += grid.cost(cell);
    }
  });
  const double walled = 1 - (free / static_cast<double>(block.extent().cell_count()));
  return {.walls = static_cast<int>(std::lround(walled * top_level)),
          .shade = free == 0 ? 0 : shading.level(total / free)};
}

Raster shrink(const Grid& grid, int block) {
  Raster ground({divide_up(grid.width(), block), divide_up(grid.height(), block)}, paper_ink);
  const Shading shading(grid);
  for_each_point(ground.extent(), [&](Point pixel) {
    const Area cells = square_at(pixel * block, block).grown(0, 0, grid.extent());
    ground.set(pixel, ink_of(average(grid, cells, shading)));
  });
  return ground;
}

class ExpansionMarker final : public SearchObserver {
 public:
  ExpansionMarker(Panel& panel, bool is_in_plane) : panel_(&panel), is_in_plane_(is_in_plane) {}

  void on_reach(Point, Point, double, double) override {}

  void on_expand(Point at) override {
    if (panel_->has_few_nodes()) {
      panel_->nodes.push_back(in_cells(
          spot_of(at, is_in_plane_ && !panel_->nodes.empty() ? Anchor::corner : Anchor::centre)));
    }
    const Point pixel{at.x / panel_->block, at.y / panel_->block};
    Ground ground = ground_of(panel_->ground.at(pixel));
    ground.is_expanded = true;
    panel_->ground.set(pixel, ink_of(ground));
  }

 private:
  Panel* panel_;
  bool is_in_plane_;
};

}  // namespace

std::vector<Panel> panels_of(const Scene& scene, Extent most) {
  const Grid& grid = *scene.grid;
  const int block =
      std::max(divide_up(grid.width(), most.width), divide_up(grid.height(), most.height));
  const Panel bare{
      .ground = shrink(grid, block), .block = block, .query = scene.query, .stops = scene.stops};
  std::vector<Panel> panels(std::max<std::size_t>(scene.searches.size(), 1), bare);
  for (std::size_t number = 0; number < scene.searches.size(); ++number) {
    const DrawnSearch& search = scene.searches[number];
    panels[number].caption = caption_of(search);
    panels[number].path = search.path;
    ExpansionMarker marker(panels[number], search.is_in_plane);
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
  const auto centre = [&](Point cell) { return pixel_at(in_cells(spot_of(cell, Anchor::centre))); };
  Raster picture = panel.ground.enlarged(pen.zoom);
  if (pen.node_radius > 0 && panel.has_few_nodes()) {
    for (const PlanePoint node : panel.nodes) {
      picture.fill_disc(pixel_at(node), pen.node_radius, node_ink);
    }
  }
  for (std::size_t leg = 1; leg < panel.path.size(); ++leg) {
    picture.draw_line(pixel_at(panel.path[leg - 1]), pixel_at(panel.path[leg]), pen.path_radius,
                      path_ink);
  }
  if (panel.block == 1 && pen.zoom == 1) {  // A path along a wall must not hide it.
    for_each_point(picture.extent(), [&](Point pixel) {
      if (const Ink ink = panel.ground.at(pixel); ground_of(ink).walls == top_level) {
        picture.set(pixel, ink);
      }
    });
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
