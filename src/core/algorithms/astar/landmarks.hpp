#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "grid/move_graph.hpp"
#include "search/widest_gap.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"
#include "support/platform.hpp"

namespace gridpath {

/// Each cell's costs to and from a few far cells, which bound its cost to any other (Goldberg and
/// Harrelson, 2005). Steps are rounded down to whole units so that the bound
/// is consistent.
class Landmarks {
 public:
  static constexpr int most = 64;

  Landmarks(const MoveGraph& graph, int count, const Job& job);

  /// Lowers what steps in `changed` have made too high. A dearer step only leaves the bound weaker.
  void mend(Area changed);

  [[nodiscard]] double bound(CellIndex from, CellIndex to) const {
    return unit_ * widest_gap_(&table_[from * stride_], &table_[to * stride_], stride_);
  }

  /// A hint that the cell's bound may be asked for soon. It may lie outside the map.
  void prefetch(CellIndex cell) const {
    const std::size_t place = std::min(cell * stride_, table_.size() - stride_);
    gridpath::prefetch(&table_[place]);
    gridpath::prefetch(&table_[place + stride_ - 1]);
  }

  [[nodiscard]] std::size_t bytes() const { return table_.bytes(); }

 private:
  void store(std::size_t column, std::span<const double> units);

  const MoveGraph* graph_;
  std::size_t columns_;
  std::size_t stride_;
  double unit_ = 1;
  /// For each cell and landmark: the units to it, and then minus the units from it.
  PageArray<std::int32_t> table_;
  WidestGap* widest_gap_ = widest_gap();
};

}  // namespace gridpath
