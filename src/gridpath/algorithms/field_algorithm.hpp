#pragma once

#include "gridpath/algorithms/algorithm.hpp"

namespace gridpath {

[[nodiscard]] Algorithm field_algorithm();

}  // namespace gridpath
