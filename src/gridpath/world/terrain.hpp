#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/change_log.hpp"
#include "gridpath/world/tile_table.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// The map as it is at some tick. Besides walls it has barred cells, which no unit may newly cover
/// but which do not hinder a diagonal: those of units that never move, and those about to close.
class Terrain {
 public:
  explicit Terrain(const World& world);

  void set_cost(Point cell, double cost);
  void bar(Point cell) { add_bars(cell, 1); }
  void unbar(Point cell) { add_bars(cell, -1); }
  /// Takes over the cells that have changed in a terrain of the same world, since that had had
  /// `earlier` changes.
  void catch_up_with(const Terrain& other, std::size_t earlier);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const MoveGraph& graph(int unit_size) const { return graphs_.at(unit_size); }
  [[nodiscard]] const ChangeLog& changes() const { return changes_; }
  [[nodiscard]] const std::set<CellIndex>& barred_cells() const { return barred_; }
  [[nodiscard]] bool is_barred(Point cell) const { return bars_[cell] > 0; }

 private:
  void add_bars(Point cell, int count);

  Grid grid_;
  std::map<int, MoveGraph> graphs_;
  TileTable<std::uint8_t> bars_;
  std::set<CellIndex> barred_;
  ChangeLog changes_;
};

}  // namespace gridpath
