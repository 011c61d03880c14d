#pragma once

#include <cstddef>
#include <functional>

namespace gridpath {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocation_count();

/// The most bytes from `operator new` that `action` holds at once, on this thread.
[[nodiscard]] std::size_t peak_heap_bytes(const std::function<void()>& action);

}  // namespace gridpath
