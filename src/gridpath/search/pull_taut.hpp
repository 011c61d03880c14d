#pragma once

#include "gridpath/grid/bit_matrix.hpp"
#include "gridpath/grid/path.hpp"

namespace gridpath {

/// Replaces `taut` with an any-angle path through some of `points`, each of which must see the
/// next. The two may be the same memory.
void pull_taut(const BitMatrix& open, PathView points, Path& taut);

}  // namespace gridpath
