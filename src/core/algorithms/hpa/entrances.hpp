#pragma once

#include <vector>

#include "grid/area.hpp"
#include "grid/move_graph.hpp"

namespace gridpath {

/// Steps out of an area, as pairs of cells, which between them keep every connection to its
/// neighbours. The area on the other side of a border finds the same steps in reverse.
std::vector<Query> find_entrances(const MoveGraph& graph, Area area, int spacing);

}  // namespace gridpath
