#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

[[nodiscard]] Algorithm field_algorithm();

}  // namespace gridpath
