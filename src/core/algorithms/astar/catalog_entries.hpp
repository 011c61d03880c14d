#pragma once

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

/// A* (Hart, Nilsson and Raphael, 1968) takes the node with the least g + weight * h. With a
/// consistent heuristic its path is shortest, or within `weight` times that, without reopening.
[[nodiscard]] Algorithm astar_algorithm();

/// Dijkstra's algorithm (1959) is the same search with h = 0.
[[nodiscard]] Algorithm dijkstra_algorithm();

/// Greedy best-first search orders by h alone. It finds some path whenever there is one.
[[nodiscard]] Algorithm greedy_algorithm();

/// A* from both ends; bidirectional.hpp has the idea.
Algorithm bidirectional_algorithm();

}  // namespace gridpath
