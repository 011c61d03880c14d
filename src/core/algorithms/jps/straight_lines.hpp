#pragma once

#include <algorithm>

#include "grid/bit_matrix.hpp"

namespace gridpath {

/// Tells whether a part of a row or a column is free of walls, a word at a time.
class StraightLines {
 public:
  explicit StraightLines(const BitMatrix& open) : rows_(&open), columns_(open.rotated()) {}

  /// True if all cells from `a` to `b` are open. The two must share a row or a column.
  [[nodiscard]] bool is_clear(Point a, Point b) const {
    const int bottom = rows_->extent().height - 1;
    return a.y == b.y ? all_set(rows_->row(a.y), a.x, b.x)
                      : all_set(columns_.row(a.x), bottom - a.y, bottom - b.y);
  }

  [[nodiscard]] std::size_t bytes() const { return columns_.bytes(); }

 private:
  const BitMatrix* rows_;
  BitMatrix columns_;
};

}  // namespace gridpath
