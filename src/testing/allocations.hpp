#pragma once

#include <cstddef>
#include <functional>

namespace gridpath {

/// Returns how often this thread has called `operator new`.
[[nodiscard]] std::size_t allocation_count();

/// Runs `action`, and returns the most bytes from `operator new` that it held at once on this
/// thread.
[[nodiscard]] std::size_t peak_heap_bytes(const std::function<void()>& action);

}  // namespace gridpath
