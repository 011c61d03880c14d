#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// True if the segment between two cells' centres touches no wall, not even at a corner.
bool in_sight(const BitMatrix& open, Point from, Point to);

/// True if the neighbours of the open cell `to` prove that it is in sight of `from`. `is_seen` may
/// be true only of cells in sight of `from`. The segment to `to` passes between two of its
/// neighbours, and no wall fits between the segments to those two without touching one.
template <class IsSeen>
bool follows_in_sight(const BitMatrix& open, Point from, Point to, IsSeen is_seen) {
  const Point back = sign(from - to);
  const int steepness = std::abs(to.y - from.y) - std::abs(to.x - from.x);
  const Point along_row = to + Point{back.x, 0};
  const Point along_column = to + Point{0, back.y};
  return is_seen(to + back) && (steepness == 0 ? open.test(along_row) && open.test(along_column)
                                               : is_seen(steepness > 0 ? along_column : along_row));
}

/// Answers `in_sight` for the many, ever longer segments of one search. A row is read a word at a
/// time but a column cell by cell, so for steep segments it remembers an open stretch of each
/// column.
class SightLines {
 public:
  explicit SightLines(const BitMatrix& open) : open_(&open), stretches_(open.extent().width) {}

  /// Forgets the open stretches of the columns, since the map may have changed.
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

/// True if a segment in the plane may join two corners or centres of cells, given in half cells. An
/// end at a corner where two walls meet lies on the side of the cell whose top left corner it is.
[[nodiscard]] bool sees_in_plane(const BitMatrix& open, Point from, Point to);

}  // namespace gridpath
