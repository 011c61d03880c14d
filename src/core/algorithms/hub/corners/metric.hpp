#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "algorithms/hub/common/node.hpp"
#include "gridpath/error.hpp"
#include "search/length.hpp"
#include "support/message.hpp"

namespace gridpath::hub::corners {

/// A key packs a path length with a hub's number in its low bits, and is added and compared whole.
using Key = std::uint64_t;

/// The metric holds the lengths of a straight and a diagonal step, scaled so that the low bits of
/// every length are free for a hub's number.
struct Metric {
  /// No shortest path is this long, and four lengths below it add up to less than `2^63`.
  static constexpr Length too_long = Length{1} << 61;

  Length straight;
  Length diagonal;
  /// This masks the low bits of a length, which are kept free for the sum of two hubs' numbers.
  Key hub_mask;

  /// Returns the most exact metric for a map that has `nodes` corners and shortest paths of at most
  /// `steps` steps. Throws an `Error` if no metric is exact enough.
  [[nodiscard]] static Metric fitting(std::size_t nodes, std::uint64_t steps) {
    // A straight step of this length still keeps lengths right to 3 parts in 10^10.
    constexpr Length coarsest_straight = 33'461;
    const auto hub_bits = static_cast<unsigned>(std::bit_width(nodes) + 1);
    Length straight = straight_length;
    Length diagonal = diagonal_length;
    while (diagonal * steps >= too_long >> hub_bits) {
      // The ratio of the two lengths steps back to the previous convergent of the square root of 2.
      straight = std::exchange(diagonal, (2 * straight) - diagonal) - straight;
      if (straight < coarsest_straight) {
        throw Error(concat("hub cannot index ", nodes, " corners on paths of up to ", steps,
                           " steps; use jps-plus or jps"),
                    ErrorKind::too_large);
      }
    }
    return {straight << hub_bits, diagonal << hub_bits, (Key{1} << hub_bits) - 1};
  }

  [[nodiscard]] Length octile(Point offset) const {
    return (straight * static_cast<unsigned>(longer_side(offset))) +
           ((diagonal - straight) * static_cast<unsigned>(shorter_side(offset)));
  }
  [[nodiscard]] Node hub_of(Key key) const { return static_cast<Node>(key & hub_mask); }
};

}  // namespace gridpath::hub::corners
