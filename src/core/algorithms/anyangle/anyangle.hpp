#pragma once

#include <memory>

#include "algorithms/anyangle/visibility_graph.hpp"
#include "algorithms/common/algorithm.hpp"
#include "search/online_index.hpp"

namespace gridpath {
namespace anyangle {

/// Returns limits on a stored visibility graph that keep the time to build it proportional to the
/// map's size, however open or cluttered the map is.
[[nodiscard]] constexpr VisibilityGraph::Limits online_limits(std::size_t bytes) {
  return {.rows = 4096, .arcs = 96, .bytes = bytes, .takes_head_on = false};
}

/// Returns a solver that runs A* on the visibility graph.
[[nodiscard]] std::unique_ptr<Solver> make_corner_search(const OnlineIndex& index,
                                                         const VisibilityGraph& visibility);

}  // namespace anyangle

/// Returns the catalog entry of "anyangle", which runs A* on the visibility graph of wall corners.
[[nodiscard]] Algorithm anyangle_algorithm();
/// Returns the catalog entry of "anyangle-hub", which stores hub labels on the visibility graph.
[[nodiscard]] Algorithm anyangle_hub_algorithm();

}  // namespace gridpath
