#pragma once

#include <cstdint>

#include "grid/point.hpp"

namespace gridpath {

/// Where a jump ends, and what its finder wants to know when a search goes on from there. A list
/// of jumps ends with an entry for the last cell of the diagonal from which they were found.
struct Jump {
  static constexpr std::uint32_t last = ~std::uint32_t{0};

  PackedPoint at;
  std::uint32_t note;

  [[nodiscard]] bool is_last() const { return note == last; }
};

}  // namespace gridpath
