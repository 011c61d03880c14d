#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "grid/move_graph.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"
#include "support/platform.hpp"

namespace gridpath {

inline constexpr std::size_t difference_block = 8;

/// Such a function returns the largest `one[i] - other[i]`, or 0 if none is positive. `count` must
/// be a multiple of `difference_block`.
using MaxDifference = std::int32_t(const std::int32_t* one, const std::int32_t* other,
                                   std::size_t count);

/// Returns the `MaxDifference` function that is compiled for the SIMD instruction set in use.
[[nodiscard]] MaxDifference* max_difference();

/// Holds each cell's costs to and from a few far cells, the landmarks. They give a lower bound on
/// the cost between any two cells (the ALT heuristic; Goldberg and Harrelson, 2005). Step costs are
/// rounded down to whole units, so that the bound is consistent.
class Landmarks {
 public:
  static constexpr int most = 64;

  Landmarks(const MoveGraph& graph, int count, const Job& job);

  /// Lowers the stored costs that new or cheaper steps in `changed` have made too high. A step that
  /// has become more expensive needs no repair, since it only weakens the bound.
  void repair(Area changed);

  [[nodiscard]] double bound(CellIndex from, CellIndex to) const {
    return unit_ * max_difference_(&table_[from * stride_], &table_[to * stride_], stride_);
  }

  /// Starts loading the cell's landmark costs into the cache. The cell may lie outside the map.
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
  /// The table has two numbers for each cell and landmark: the cost to the landmark, and the
  /// negated cost from it, both in multiples of `unit_`.
  PageArray<std::int32_t> table_;
  MaxDifference* max_difference_ = max_difference();
};

}  // namespace gridpath
