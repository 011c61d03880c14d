#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// This holds a height for each cell of a map, for `Rules::elevation`. It never changes, and its
/// copies share the heights.
class Elevation {
 public:
  /// Takes the heights row by row. They may be zero or negative, and NaN marks a missing height,
  /// whose cell is a wall. Throws an `Error` unless the size is valid, each cell has one height,
  /// and none lies farther than a thousand million from 0.
  Elevation(std::vector<double> heights, int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Returns the heights, row by row.
  [[nodiscard]] std::span<const double> heights() const { return *heights_; }
  /// Returns a number below 2^53 that depends on the size and on every height, and is never 0.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  std::shared_ptr<const std::vector<double>> heights_;
  int width_;
  int height_;
  std::uint64_t hash_;
};

}  // namespace gridpath
