#pragma once

#include <cstdint>

#include "algorithms/common/algorithm.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Lazy Theta* (Nash, Koenig and Tovey, 2010) is A* in which a cell takes its neighbour's parent
/// for its own, and checks only when it is expanded that it can see that parent. It finds an
/// any-angle path if there is one, on plain maps with 8 moves that cut no corners.
Algorithm theta_algorithm();

/// How much of the map one of its solvers has read for lines of sight, which no counter shows.
[[nodiscard]] std::uint64_t sight_reads_of(const Solver& theta);

}  // namespace gridpath
