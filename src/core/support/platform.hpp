#pragma once

#include <cstddef>

// This file has all that the core needs beyond standard C++. Each part has a portable fallback.

#if defined(__GNUC__)
#define GRIDPATH_NOINLINE [[gnu::noinline]]
/// Inlines every call within a hot function, however large the compiler finds the result.
#define GRIDPATH_FLATTEN [[gnu::flatten]]
#else
#define GRIDPATH_NOINLINE
#define GRIDPATH_FLATTEN
#endif

namespace gridpath {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

/// Asks for memory that is needed soon but not next, and so should stay out of the first cache.
inline void prefetch_for_later([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address, 0, 2);
  asm volatile("");  // Otherwise g++ deletes a loop that does nothing else.
#endif
}

/// Returns zeroed memory, or null if there is none. Except in WebAssembly, it is taken up only
/// where it is touched. Huge pages make it quicker, and are used unless `is_sparse` says that
/// little of it is touched.
[[nodiscard]] void* allocate_pages(std::size_t bytes, bool is_sparse = false);
void free_pages(void* pages, std::size_t bytes);

}  // namespace gridpath
