#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "gridpath/basics.hpp"

namespace gridpath {

/// Holds a point of a map in four bytes, for paths and open lists.
struct PackedPoint {
  std::int16_t x;
  std::int16_t y;

  constexpr operator Point() const { return {x, y}; }
  friend constexpr bool operator==(PackedPoint, PackedPoint) = default;
};

[[nodiscard]] constexpr PackedPoint pack(Point point) {
  return {static_cast<std::int16_t>(point.x), static_cast<std::int16_t>(point.y)};
}

struct Query {
  Point start;
  Point goal;

  friend constexpr bool operator==(Query, Query) = default;
};

/// Returns the offset with each part reduced to -1, 0 or 1.
[[nodiscard]] constexpr Point sign(Point offset) {
  return {static_cast<int>(offset.x > 0) - static_cast<int>(offset.x < 0),
          static_cast<int>(offset.y > 0) - static_cast<int>(offset.y < 0)};
}

[[nodiscard]] inline int longer_side(Point offset) {
  return std::max(std::abs(offset.x), std::abs(offset.y));
}

[[nodiscard]] inline int shorter_side(Point offset) {
  return std::min(std::abs(offset.x), std::abs(offset.y));
}

inline int manhattan(Point offset) { return std::abs(offset.x) + std::abs(offset.y); }

constexpr int squared_length(Point offset) { return (offset.x * offset.x) + (offset.y * offset.y); }

inline double euclidean_length(Point offset) {
  return std::sqrt((1.0 * offset.x * offset.x) + (1.0 * offset.y * offset.y));
}

/// Returns the point as users type it: "X,Y".
[[nodiscard]] inline std::string to_string(Point point) {
  return std::to_string(point.x) + ',' + std::to_string(point.y);
}

}  // namespace gridpath
