#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

[[nodiscard]] Algorithm anyangle_hub_algorithm();

}  // namespace gridpath
