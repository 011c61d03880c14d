#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Divide and conquer: take the middle of the line, or the free cell nearest to it, and do the same
/// with both halves. Quick among scattered trees. At long walls it soon gives up.
Algorithm midpoint_algorithm();

}  // namespace gridpath
