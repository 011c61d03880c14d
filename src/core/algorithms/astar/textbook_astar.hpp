#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// A* as papers write it for their baseline: a binary heap, doubles, all of a cell's neighbours,
/// and arrays that are cleared for each query.
[[nodiscard]] Algorithm textbook_algorithm();

}  // namespace gridpath
