#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/cell_costs.hpp"
#include "grid/extent.hpp"
#include "gridpath/maps.hpp"

namespace gridpath {

/// A map: for each cell, the cost of entering it or `wall`. On a plain map all free cells cost 1.
class Grid {
 public:
  /// A map with no rows yet, for `add_row`.
  Grid() = default;
  explicit Grid(Extent extent, double cost = 1);
  Grid(Extent extent, CellCosts costs) : extent_(extent), costs_(std::move(costs)) {}

  /// Adds a row at the bottom. The first row sets the width.
  void add_row(std::span<const double> costs);
  void set_cost(Point point, double cost);
  /// Copies the cells, if they are borrowed.
  void own_cells() { costs_.own_classes(); }

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] int width() const { return extent_.width; }
  [[nodiscard]] int height() const { return extent_.height; }
  [[nodiscard]] bool has_costs() const { return costs_.vary(); }

  /// `wall` outside the map.
  [[nodiscard]] double cost(Point point) const {
    return extent_.contains(point) ? costs_[extent_.index_of(point)] : wall;
  }
  [[nodiscard]] bool is_free(Point point) const { return cost(point) < wall; }

  [[nodiscard]] double cheapest_cost() const { return costs_.range().cheapest; }
  [[nodiscard]] std::size_t free_count() const;
  [[nodiscard]] const CellCosts& costs() const { return costs_; }
  [[nodiscard]] std::vector<double> row(int y) const;
  /// A copy in doubles.
  [[nodiscard]] CostGrid cost_grid() const;
  /// Valid until the grid changes.
  [[nodiscard]] GridView view() const;

  friend bool operator==(const Grid& a, const Grid& b);

 private:
  Extent extent_;
  CellCosts costs_;
};

[[nodiscard]] Grid copy_of(const GridView& view);

}  // namespace gridpath
