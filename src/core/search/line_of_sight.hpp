#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Whether the segment between two cells' centres touches no wall, not even at a corner.
bool in_sight(const BitMatrix& open, Point from, Point to);

/// Whether it follows from the cells before `to` that this open cell is in sight. `is_seen` is true
/// only of cells in sight of `from`. The segment passes between two neighbours, and no wall fits
/// between the segments to those without touching one.
template <class IsSeen>
bool follows_in_sight(const BitMatrix& open, Point from, Point to, IsSeen is_seen) {
  const Point back = sign(from - to);
  const int steepness = std::abs(to.y - from.y) - std::abs(to.x - from.x);
  const Point along_row = to + Point{back.x, 0};
  const Point along_column = to + Point{0, back.y};
  return is_seen(to + back) && (steepness == 0 ? open.test(along_row) && open.test(along_column)
                                               : is_seen(steepness > 0 ? along_column : along_row));
}

/// `in_sight` for the many, ever longer segments of one search. A row is read a word at a time but
/// a column only cell by cell, so for steep segments it remembers an open stretch of each column.
class SightLines {
 public:
  explicit SightLines(const BitMatrix& open) : open_(&open), stretches_(open.extent().width) {}

  /// Forgets the stretches, since the map may have changed.
  void start_query() { ++query_; }
  /// For two cells of the map.
  [[nodiscard]] bool is_clear(Point from, Point to);

  /// The rows, columns and single cells that it has read.
  [[nodiscard]] std::uint64_t reads() const { return reads_; }

 private:
  struct Stretch {
    std::uint64_t query = 0;
    int top = 0;
    int bottom = -1;
  };

  [[nodiscard]] bool is_column_open(int x, int top, int bottom);

  const BitMatrix* open_;
  std::vector<Stretch> stretches_;
  std::uint64_t query_ = 0;
  std::uint64_t reads_ = 0;
};

}  // namespace gridpath
