#pragma once

#include <memory>

#include "algorithms/anyangle/sight_graph.hpp"
#include "search/solver.hpp"

namespace gridpath::plane {

/// A* along taut paths from corner to corner.
[[nodiscard]] std::unique_ptr<Solver> make_corner_search(const MoveGraph& graph,
                                                         const LiveRegions& regions,
                                                         const SightGraph& sights);

}  // namespace gridpath::plane
