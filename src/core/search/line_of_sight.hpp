#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// True if the segment between two cells' centres touches no wall, not even at a corner.
bool in_sight(const BitMatrix& open, Point from, Point to);

/// True if the open cell `to` must be in sight of `from`, judging only by the two neighbours of
/// `to` that the segment passes between: no wall fits between the sight lines to those two.
/// `is_seen(cell)` may be true only of cells in sight of `from`. A false result proves nothing.
template <class IsSeen>
bool follows_in_sight(const BitMatrix& open, Point from, Point to, IsSeen is_seen) {
  const Point back = sign(from - to);
  const int steepness = std::abs(to.y - from.y) - std::abs(to.x - from.x);
  const Point along_row = to + Point{back.x, 0};
  const Point along_column = to + Point{0, back.y};
  return is_seen(to + back) && (steepness == 0 ? open.test(along_row) && open.test(along_column)
                                               : is_seen(steepness > 0 ? along_column : along_row));
}

/// Answers `in_sight` for the many, ever longer segments of one search. Columns are slower to read
/// than rows, so for steep segments it remembers a range of open cells in each column.
class SightLines {
 public:
  explicit SightLines(const BitMatrix& open) : open_(&open), stretches_(open.extent().width) {}

  /// Forgets which cells were found to be open, since the map may have changed.
  void start_query() { ++query_; }
  /// True if the segment between two cells, which must lie in the map, touches no wall.
  [[nodiscard]] bool is_clear(Point from, Point to);

  /// Returns how many rows, columns and single cells have been read so far.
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

/// True if no wall blocks the segment between two cell corners or centres, in doubled coordinates.
/// An end at which two walls touch diagonally belongs to the cell below and to the right of it.
[[nodiscard]] bool sees_in_plane(const BitMatrix& open, Point from, Point to);

}  // namespace gridpath
