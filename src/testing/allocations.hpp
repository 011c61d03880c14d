#pragma once

#include <cstddef>

namespace gridpath {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocation_count();

}  // namespace gridpath
