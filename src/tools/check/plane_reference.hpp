#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "check/checker.hpp"

namespace gridpath {

/// The judge of searches in the plane: A* over the visibility graph of the walls' corners. A corner
/// tries its segment to every other when it is first expanded, and keeps the free ones. Threads may
/// share it.
class PlaneReference {
 public:
  explicit PlaneReference(const StepRules& rules);

  /// Through all these cells, in order.
  [[nodiscard]] Truth truth(std::span<const Point> cells, Anchor anchor) const;

 private:
  struct WallCorner {
    Point point;
    /// 1 if its wall lies to the north-west or the south-east, and else -1.
    int slant;
  };

  [[nodiscard]] bool fits(Point cell) const {
    return extent_.contains(cell) && fits_[extent_.index_of(cell)] != 0;
  }
  [[nodiscard]] bool joins_end(Point end, Point point) const;
  [[nodiscard]] const std::vector<std::uint32_t>& neighbours_of(std::uint32_t corner) const;
  [[nodiscard]] double shortest(Point start, Point goal) const;

  Extent extent_;
  std::vector<std::uint8_t> fits_;
  std::vector<WallCorner> corners_;
  mutable std::vector<std::once_flag> is_known_;
  mutable std::vector<std::vector<std::uint32_t>> neighbours_;
};

}  // namespace gridpath
