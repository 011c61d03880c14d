#pragma once

#include <algorithm>
#include <numeric>

namespace gridpath {

/// Returns a number from `first` to `last` for which `holds` is true, the highest if `holds` is
/// monotonic. It doubles `stride` until `holds` fails, and then bisects. `holds(first)` is assumed.
template <class Predicate>
std::size_t gallop(std::size_t first, std::size_t last, Predicate holds, std::size_t stride = 4) {
  std::size_t failed = last + 1;
  while (first + 1 < failed) {
    const std::size_t next =
        failed > last ? std::min(first + stride, last) : std::midpoint(first, failed);
    (holds(next) ? first : failed) = next;
    stride *= 2;
  }
  return first;
}

}  // namespace gridpath
