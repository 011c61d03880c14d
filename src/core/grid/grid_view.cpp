#include <algorithm>

#include "grid/grid.hpp"
#include "gridpath/error.hpp"

namespace gridpath {

GridView::GridView(const CostGrid& grid) : GridView(grid.costs.data(), grid.width, grid.height) {
  zero_is_wall_ = false;
  require_cells({grid.width, grid.height}, grid.costs.size());
}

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

}  // namespace gridpath
