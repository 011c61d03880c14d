#pragma once

#include "grid/move_graph.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Replaces `taut` with an any-angle path through some of `points`, each of which must see the
/// next. It is never dearer. The two may be the same memory.
void pull_taut(const MoveGraph& graph, PathView points, Path& taut);

}  // namespace gridpath
