#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "grid/grid.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/change_log.hpp"
#include "support/page_array.hpp"

namespace gridpath::world {

[[nodiscard]] inline Rules with_size(Rules rules, int size) {
  rules.unit_size = size;
  return rules;
}

/// A map with its legal moves for each size of unit. They keep their addresses.
class SizedGraphs {
 public:
  SizedGraphs(Grid grid, Rules rules) : grid_(std::move(grid)), rules_(rules) { add_size(1); }

  void add_size(int size) { graphs_.try_emplace(size, grid_, with_size(rules_, size)); }
  void set_cost(Point cell, double cost);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const MoveGraph& graph(int size) const { return graphs_.at(size); }

 private:
  Grid grid_;
  Rules rules_;
  std::map<int, MoveGraph> graphs_;
};

/// The map as it is at some tick. Besides walls it has barred cells, which no unit may newly cover
/// but which do not hinder a diagonal: those of idle units, and those about to close.
class Terrain {
 public:
  Terrain(const Grid& grid, Rules rules)
      : graphs_(grid, rules), bars_(grid.extent().cell_count()), changes_(grid.extent()) {}

  void add_size(int size) { graphs_.add_size(size); }
  void set_cost(Point cell, double cost) {
    changes_.add(cell);
    graphs_.set_cost(cell, cost);
  }
  void bar(Point cell) { add_bars(cell, 1); }
  void unbar(Point cell) { add_bars(cell, -1); }

  [[nodiscard]] const Grid& grid() const { return graphs_.grid(); }
  [[nodiscard]] const MoveGraph& graph(int size) const { return graphs_.graph(size); }
  [[nodiscard]] const ChangeLog& changes() const { return changes_; }
  [[nodiscard]] bool has_bars() const { return bar_count_ > 0; }
  [[nodiscard]] bool is_barred(Point cell) const {
    return bars_[grid().extent().index_of(cell)] > 0;
  }

 private:
  void add_bars(Point cell, int count);

  SizedGraphs graphs_;
  PageArray<std::uint8_t> bars_;
  std::int64_t bar_count_ = 0;
  ChangeLog changes_;
};

}  // namespace gridpath::world
