#include "grid/grid.hpp"

#include <algorithm>

#include "grid/area.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

Grid::Grid(Extent extent, double cost) {
  require_valid(extent);
  const std::vector<double> costs(extent.width, cost);
  for (int y = 0; y < extent.height; ++y) {
    add_row(costs);
  }
}

void Grid::add_row(std::span<const double> costs) {
  const Extent grown{static_cast<int>(costs.size()), height() + 1};
  if (height() > 0 && grown.width != width()) {
    throw Error(
        concat("row has ", counted(costs.size(), "cell"), ", the rows above have ", width()));
  }
  require_valid(grown);
  costs_.append(costs);
  extent_ = grown;
}

void Grid::set_cost(Point point, double cost) {
  require_inside(extent_, point, "cell");
  require_valid_cost(cost);
  costs_.set(extent_.index_of(point), cost);
}

std::size_t Grid::free_count() const { return std::ranges::count(costs_.free_flags(), 1); }

std::vector<double> Grid::row(int y) const {
  std::vector<double> costs(width());
  for (int x = 0; x < width(); ++x) {
    costs[x] = cost({x, y});
  }
  return costs;
}

CostGrid Grid::cost_grid() const {
  CostGrid cells{width(), height(), {}};
  cells.costs.reserve(extent_.cell_count());
  for_each_point(extent_, [&](Point cell) { cells.costs.push_back(cost(cell)); });
  return cells;
}

GridView Grid::view() const {
  return costs_.doubles().empty()
             ? GridView(costs_.classes().data(), width(), height(), costs_.cost_of_class())
             : GridView(costs_.doubles().data(), width(), height());
}

bool operator==(const Grid& a, const Grid& b) {
  return a.extent() == b.extent() && a.has_costs() == b.has_costs() &&
         !any_point_of(whole(a.extent()), [&](Point cell) { return a.cost(cell) != b.cost(cell); });
}

GridView::GridView(const CostGrid& grid) : GridView(grid.costs.data(), grid.width, grid.height) {
  zero_is_wall_ = false;
  require_cells({grid.width, grid.height}, grid.costs.size());
}

/// Copies the cells of a `GridView`. It is a struct so that `GridView` can name it as a friend.
struct ViewReader {
  static Grid read(const GridView& view) {
    require_valid({view.width_, view.height_});
    if (view.first_ == nullptr) {
      throw Error("the map's cells are a null pointer");
    }
    return view.read_row_ == nullptr ? read_classes(view) : read_costs(view);
  }

  static Grid read_classes(const GridView& view) {
    const Extent extent{view.width_, view.height_};
    std::vector<std::uint8_t> classes(extent.cell_count());
    for (int y = 0; y < extent.height; ++y) {
      const std::byte* const from = view.first_ + (y * view.down_);
      std::uint8_t* const to = &classes[extent.index_of({0, y})];
      for (std::ptrdiff_t x = 0, stride = view.right_; x < extent.width; ++x) {
        to[x] = static_cast<std::uint8_t>(from[x * stride]);
      }
    }
    return {extent, CellCosts(std::move(classes), view.cost_of_class_)};
  }

  static Grid read_costs(const GridView& view) {
    Grid grid;
    grid.reserve({view.width_, view.height_});
    std::vector<double> row(view.width_);
    for (int y = 0; y < view.height_; ++y) {
      view.read_row_(view.first_ + (y * view.down_), view.right_, row);
      if (view.zero_is_wall_) {
        std::ranges::transform(row, row.begin(),
                               [](double cost) { return cost <= 0 ? wall : cost; });
      }
      grid.add_row(row);
    }
    return grid;
  }
};

Grid copy_of(const GridView& view) { return ViewReader::read(view); }

void require_crowd_costs(const Grid& grid) {
  const auto [cheapest, dearest] = grid.costs().range();
  require_crowd_cost(cheapest);
  require_crowd_cost(dearest);
}

}  // namespace gridpath
