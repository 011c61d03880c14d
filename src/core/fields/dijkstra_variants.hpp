#pragma once

#include <memory>

#include "fields/field_dijkstra.hpp"

namespace gridpath {

/// Returns a search over cells, or over pairs of cell and heading if the graph's turns have a cost.
[[nodiscard]] std::unique_ptr<FieldDijkstra> make_field_dijkstra(const MoveGraph& graph);

}  // namespace gridpath
