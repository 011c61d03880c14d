#include "gridpath/draw/panel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "gridpath/draw/ink.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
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
  explicit ExpansionMarker(Panel& panel) : panel_(&panel) {}

  void on_reach(Point, Point, double, double) override {}

  void on_expand(Point at) override {
    const Point pixel{at.x / panel_->block, at.y / panel_->block};
    Ground ground = ground_of(panel_->ground.at(pixel));
    ground.is_expanded = true;
    if (panel_->has_few_nodes()) {
      panel_->nodes.push_back(at);
    }
    panel_->ground.set(pixel, ink_of(ground));
  }

 private:
  Panel* panel_;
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
    ExpansionMarker marker(panels[number]);
    search.trace(marker);
  }
  return panels;
}

Raster flatten(const Panel& panel, Pen pen) {
  const auto centre = [&](Point cell) {
    const auto along = [&](int place) { return ((2 * place) + 1) * pen.zoom / (2 * panel.block); };
    return Point{along(cell.x), along(cell.y)};
  };
  Raster picture = panel.ground.enlarged(pen.zoom);
  if (pen.node_radius > 0 && panel.has_few_nodes()) {
    for (const Point node : panel.nodes) {
      picture.fill_disc(centre(node), pen.node_radius, node_ink);
    }
  }
  for (std::size_t leg = 1; leg < panel.path.size(); ++leg) {
    picture.draw_line(centre(panel.path[leg - 1]), centre(panel.path[leg]), pen.path_radius,
                      path_ink);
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
