#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/cell_costs.hpp"
#include "grid/extent.hpp"
#include "gridpath/maps.hpp"

namespace gridpath {

/// Holds a map: each cell's cost, or `wall`. A plain map is one whose free cells all cost 1.
class Grid {
 public:
  /// Makes a map with no rows, to be filled by `add_row`.
  Grid() = default;
  explicit Grid(Extent extent, double cost = 1);
  Grid(Extent extent, CellCosts costs) : extent_(extent), costs_(std::move(costs)) {}

  /// Makes room for the rows of a map of this size.
  void reserve(Extent extent) { costs_.reserve(extent.cell_count()); }
  /// Adds a row at the bottom. The first row sets the width.
  void add_row(std::span<const double> costs);
  void set_cost(Point point, double cost);
  /// Works as `CellCosts::expect` does.
  void expect_cost(double cost) { costs_.expect(cost); }
  /// True if `expect_cost` would change nothing.
  [[nodiscard]] bool expects(double cost) const {
    return cost == wall || (cost >= costs_.least_expected() && (cost == 1 || has_costs()));
  }
  /// Copies the cells if they are borrowed from the caller, so that the grid owns them.
  void own_cells() { costs_.own_classes(); }

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] int width() const { return extent_.width; }
  [[nodiscard]] int height() const { return extent_.height; }
  [[nodiscard]] bool has_costs() const { return costs_.vary(); }

  /// Returns a cell's cost, or `wall` for a point outside the map.
  [[nodiscard]] double cost(Point point) const {
    return extent_.contains(point) ? costs_[extent_.index_of(point)] : wall;
  }
  [[nodiscard]] bool is_free(Point point) const { return cost(point) < wall; }

  [[nodiscard]] double cheapest_cost() const { return costs_.range().cheapest; }
  [[nodiscard]] std::size_t free_count() const;
  [[nodiscard]] const CellCosts& costs() const { return costs_; }
  [[nodiscard]] std::vector<double> row(int y) const;
  /// Returns a copy of the map with a double for each cell.
  [[nodiscard]] CostGrid cost_grid() const;
  /// Returns a view of the cells, which is valid until the grid changes.
  [[nodiscard]] GridView view() const;

  friend bool operator==(const Grid& a, const Grid& b);

 private:
  Extent extent_;
  CellCosts costs_;
};

[[nodiscard]] Grid copy_of(const GridView& view);

/// Throws an `Error` if a cell has a cost that a crowd does not take.
void require_crowd_costs(const Grid& grid);

}  // namespace gridpath
