#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>

namespace gridpath {

// `nth_smallest` and `median` reorder their values, of which there must be at least one.

template <class Number>
[[nodiscard]] Number nth_smallest(std::span<Number> values, std::size_t rank) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
  return values[rank];
}

template <class Number>
[[nodiscard]] Number median(std::span<Number> values) {
  const Number lower = nth_smallest(values, (values.size() - 1) / 2);
  return std::midpoint(lower, nth_smallest(values, values.size() / 2));
}

}  // namespace gridpath
