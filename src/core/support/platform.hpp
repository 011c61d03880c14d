#pragma once

#include <cstddef>

// All that the core needs beyond standard C++. Each has a plain stand-in.

#if defined(__GNUC__)
#define GRIDPATH_NOINLINE [[gnu::noinline]]
#else
#define GRIDPATH_NOINLINE
#endif

namespace gridpath {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

/// Zeroed memory that is taken up only where it is touched, or null.
[[nodiscard]] void* allocate_pages(std::size_t bytes);
void free_pages(void* pages, std::size_t bytes);

}  // namespace gridpath
