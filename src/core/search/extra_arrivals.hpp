#pragma once

#include <optional>

#include "grid/move_graph.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Records the extra step by which a search last lowered each cell's cost. It serves searches that
/// otherwise read paths from the costs alone, which a link that costs nothing would not show.
class ExtraArrivals {
 public:
  explicit ExtraArrivals(const MoveGraph& graph)
      : entries_(graph.is_regular() ? 0 : graph.extent().cell_count()) {}

  void set(CellIndex cell, Point from, double cost) { entries_[cell] = {cost, pack(from), true}; }
  void erase(CellIndex cell) { entries_[cell] = {}; }

  /// Returns the cost that the recorded step gave the cell, or `wall` if there is none.
  [[nodiscard]] double cost(CellIndex cell) const {
    return entries_[cell].is_set ? entries_[cell].cost : wall;
  }
  [[nodiscard]] Point from(CellIndex cell) const { return entries_[cell].from; }

 private:
  struct Entry {
    double cost;
    PackedPoint from;
    bool is_set;
  };

  PageArray<Entry> entries_;
};

}  // namespace gridpath
