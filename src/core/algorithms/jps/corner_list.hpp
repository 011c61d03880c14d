#pragma once

#include <cstdint>
#include <vector>

#include "grid/bit_matrix.hpp"

namespace gridpath {

/// Lists the corners of a map in reading order. A corner is an open cell with a wall diagonally
/// beside it and open cells on both sides of that wall. A shortest path need bend nowhere else.
class CornerList {
 public:
  explicit CornerList(const BitMatrix& open);

  [[nodiscard]] const BitMatrix& bits() const { return bits_; }
  [[nodiscard]] std::size_t size() const { return points_.size(); }
  [[nodiscard]] Point operator[](std::size_t corner) const { return points_[corner]; }
  [[nodiscard]] std::uint32_t number_of(Point corner) const;

  [[nodiscard]] std::size_t bytes() const {
    return bits_.bytes() + (points_.size() * sizeof(PackedPoint)) +
           (corners_before_.size() * sizeof(std::uint32_t));
  }

 private:
  BitMatrix bits_;
  std::vector<PackedPoint> points_;
  /// This holds, for each word of `bits_`, the number of corners in all earlier words.
  std::vector<std::uint32_t> corners_before_;
};

}  // namespace gridpath
