#pragma once

#include "gridpath/algorithms/algorithm.hpp"

namespace gridpath {

[[nodiscard]] Algorithm anyangle_hub_algorithm();

}  // namespace gridpath
