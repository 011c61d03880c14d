#pragma once

#include <memory>

#include "search/online_index.hpp"
#include "search/search_order.hpp"
#include "search/solver.hpp"

namespace gridpath {

class Landmarks;

/// Returns the quickest solver that expands cells by the heuristic, weight and tie-breaking in
/// `order`. A*, Dijkstra's algorithm and greedy search all use it.
[[nodiscard]] std::unique_ptr<Solver> make_astar_solver(const OnlineIndex& index,
                                                        SearchOrder order);

/// Returns an A* solver with costs as doubles, which takes terrain, landmarks and any rule for
/// ties. `landmarks` may be null.
[[nodiscard]] std::unique_ptr<Solver> make_terrain_astar(const OnlineIndex& index,
                                                         SearchOrder order,
                                                         const Landmarks* landmarks);

/// Returns an A* solver for what the faster ones leave out: turn costs, and any `Itinerary`.
[[nodiscard]] std::unique_ptr<Solver> make_general_astar(const MoveGraph& graph,
                                                         const LiveRegions* regions,
                                                         SearchOrder order);

[[nodiscard]] std::unique_ptr<Solver> make_bidirectional_solver(const OnlineIndex& index,
                                                                SearchOrder order);

}  // namespace gridpath
