#pragma once

#include "gridpath/algorithms/algorithm.hpp"

namespace gridpath {

/// A user's own algorithm, loaded from a shared library. It promises and supports what it declares.
[[nodiscard]] Algorithm plugin_algorithm();

}  // namespace gridpath
