#pragma once

#include <cstdint>
#include <vector>

#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

/// Numbers the connected parts of a map, so that an unreachable goal costs no search. A number is
/// kept for each run of free cells in a row, which is far less than one for each cell.
class Regions {
 public:
  explicit Regions(const MoveGraph& graph);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// The region of an open cell. They are numbered from 0 in reading order.
  [[nodiscard]] std::uint32_t of(Point point) const;

  /// For open cells.
  [[nodiscard]] bool connects(Point a, Point b) const { return count_ == 1 || of(a) == of(b); }
  /// The number of cells in each.
  [[nodiscard]] std::vector<std::size_t> sizes(const MoveGraph& graph) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The runs that start within one word of the bit matrix.
  struct WordRuns {
    BitMatrix::Word starts;
    std::uint32_t runs_before;
  };

  std::size_t words_per_row_;
  std::vector<WordRuns> words_;
  std::vector<std::uint32_t> region_of_run_;
  std::uint32_t count_ = 0;
};

}  // namespace gridpath
