#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// Crash and turn, or Bug2 (Lumelsky and Stepanov, 1987): walk at the goal, and follow the wall of
/// each obstacle until the line is met again nearer the goal. It keeps no open list, and finds a
/// path whenever there is one.
Algorithm crash_algorithm();

}  // namespace gridpath
