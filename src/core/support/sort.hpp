#pragma once

#include <algorithm>
#include <functional>

namespace gridpath {

/// Works as `std::ranges::sort` does. In WebAssembly it is a heapsort, since the library's quicker
/// sort would add kilobytes to the module for each use.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void sort_range(Range&& range, Less less = {}, Key key = {}) {
#ifdef __EMSCRIPTEN__
  std::ranges::make_heap(range, less, key);
  std::ranges::sort_heap(range, less, key);
#else
  std::ranges::sort(range, less, key);
#endif
}

}  // namespace gridpath
