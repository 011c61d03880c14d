#pragma once

#include "gridpath/algorithms/algorithm.hpp"

namespace gridpath {

[[nodiscard]] Algorithm anyangle_algorithm();

}  // namespace gridpath
