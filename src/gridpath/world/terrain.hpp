#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/tile_table.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// The map as it is at some tick. Besides walls it has barred cells, which no unit may newly cover
/// but which do not hinder a diagonal: those of units that never move, and those about to close.
class Terrain {
 public:
  struct Change {
    Point cell;
    double cost = 1;
    /// Added to the cell's number of bars.
    int bars = 0;
  };

  explicit Terrain(const World& world);

  void set_cost(Point cell, double cost) { apply({cell, cost, 0}); }
  void bar(Point cell) { apply({cell, grid_.cost(cell), 1}); }
  void unbar(Point cell) { apply({cell, grid_.cost(cell), -1}); }
  /// Makes the changes that a terrain of the same world has had and this one has not.
  void catch_up_with(const Terrain& other);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const MoveGraph& graph(int unit_size) const { return graphs_.at(unit_size); }
  [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }
  [[nodiscard]] const std::multiset<CellIndex>& barred_cells() const { return barred_; }
  [[nodiscard]] bool is_barred(Point cell) const { return bars_[cell] > 0; }

 private:
  void apply(Change change);

  Grid grid_;
  std::map<int, MoveGraph> graphs_;
  TileTable<std::uint8_t> bars_;
  std::multiset<CellIndex> barred_;
  std::vector<Change> changes_;
};

}  // namespace gridpath
