#include "algorithms/hub/corners/metric.hpp"

#include <bit>
#include <utility>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath::hub {
namespace {

/// With this, lengths are right to 3 parts in 10^10 even where they are not ranked exactly.
constexpr Length coarsest_straight = 33'461;

}  // namespace

Metric Metric::fitting(std::size_t nodes, std::uint64_t steps) {
  const auto hub_bits = static_cast<unsigned>(std::bit_width(nodes) + 1);
  Length straight = straight_length;
  Length diagonal = diagonal_length;
  while (diagonal * steps >= too_long >> hub_bits) {
    // The convergent of the square root of 2 that comes before this one.
    straight = std::exchange(diagonal, (2 * straight) - diagonal) - straight;
    if (straight < coarsest_straight) {
      throw Error(concat("hub cannot index ", nodes, " corners on paths of up to ", steps,
                         " steps; use jps-plus or jps"),
                  ErrorKind::too_large);
    }
  }
  return {straight << hub_bits, diagonal << hub_bits, (Key{1} << hub_bits) - 1};
}

}  // namespace gridpath::hub
