#pragma once

#include <cstdint>

#include "search/length.hpp"

namespace gridpath::hub {

/// A corner's number, at first in reading order and later by rank, with 0 the most important.
using Node = std::uint32_t;

/// A length with a hub's number in its low bits. Keys are added and compared as they are.
using Key = std::uint64_t;

/// The lengths of the two steps, scaled so that every length leaves room for a hub's number.
struct Metric {
  /// No shortest path reaches this, and four lengths below it add up to less than `2^63`.
  static constexpr Length too_long = Length{1} << 61;

  Length straight;
  Length diagonal;
  /// The low bits of a key. They hold the sum of two hubs.
  Key hub_mask;

  /// The most exact one for a map with so many corners, whose shortest paths have at most so many
  /// steps. Throws an `Error` if none is exact enough.
  [[nodiscard]] static Metric fitting(std::size_t nodes, std::uint64_t steps);

  [[nodiscard]] Length octile(Point offset) const {
    return (straight * static_cast<unsigned>(longer_side(offset))) +
           ((diagonal - straight) * static_cast<unsigned>(shorter_side(offset)));
  }
  [[nodiscard]] Node hub_of(Key key) const { return static_cast<Node>(key & hub_mask); }
};

}  // namespace gridpath::hub
