#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/grid/extent.hpp"

namespace gridpath {

inline constexpr double min_cell_cost = 0.001;
inline constexpr double max_cell_cost = 10'000;

[[nodiscard]] constexpr bool is_valid_cost(double cost) {
  return cost == wall || (cost >= min_cell_cost && cost <= max_cell_cost);
}

/// Or 1 if there are only walls, or no costs at all.
[[nodiscard]] double cheapest_of(std::span<const double> costs);

/// A map: for each cell, the cost of entering it or `wall`. A plain map, whose free cells all cost
/// 1, takes one byte a cell.
class Grid {
 public:
  /// A map with no rows yet, for `add_row`.
  Grid() = default;
  explicit Grid(Extent extent, double cost = 1);

  /// Adds a row at the bottom. The first row sets the width.
  void add_row(std::span<const double> costs);
  void set_cost(Point point, double cost);

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] int width() const { return extent_.width; }
  [[nodiscard]] int height() const { return extent_.height; }
  [[nodiscard]] bool has_costs() const { return !costs_.empty(); }

  /// False outside the map.
  [[nodiscard]] bool is_free(Point point) const {
    return extent_.contains(point) && free_[extent_.index_of(point)] != 0;
  }
  [[nodiscard]] double cost(Point point) const {
    if (!is_free(point)) {
      return wall;
    }
    return has_costs() ? costs_[extent_.index_of(point)] : 1;
  }
  [[nodiscard]] double cheapest_cost() const;
  [[nodiscard]] std::size_t free_count() const;

  /// Row by row, 1 for a free cell and 0 for a wall.
  [[nodiscard]] std::span<const std::uint8_t> free_flags() const { return free_; }
  /// Row by row; empty on a plain map.
  [[nodiscard]] std::span<const double> costs() const { return costs_; }

  /// Identifies the size, walls and costs, whatever file they came from.
  [[nodiscard]] std::uint64_t hash() const;

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  void store(CellIndex first, std::span<const double> costs);
  void start_storing_costs();

  Extent extent_;
  std::vector<std::uint8_t> free_;
  std::vector<double> costs_;
};

}  // namespace gridpath
