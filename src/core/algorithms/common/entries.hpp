#pragma once

#include <cstdint>

#include "algorithms/common/algorithm.hpp"

namespace gridpath {

// Each of these returns an entry of the catalog. The file that defines it describes the algorithm.
[[nodiscard]] Algorithm astar_algorithm();
[[nodiscard]] Algorithm automatic_algorithm();
[[nodiscard]] Algorithm bfs_algorithm();
[[nodiscard]] Algorithm bidirectional_algorithm();
[[nodiscard]] Algorithm cpd_algorithm();
[[nodiscard]] Algorithm crash_algorithm();
[[nodiscard]] Algorithm dijkstra_algorithm();
[[nodiscard]] Algorithm field_algorithm();
[[nodiscard]] Algorithm greedy_algorithm();
[[nodiscard]] Algorithm hpa_algorithm();
[[nodiscard]] Algorithm jps_algorithm();
[[nodiscard]] Algorithm jps_plus_algorithm();
[[nodiscard]] Algorithm midpoint_algorithm();
[[nodiscard]] Algorithm overlay_algorithm();
[[nodiscard]] Algorithm sweep_algorithm();
[[nodiscard]] Algorithm textbook_algorithm();
[[nodiscard]] Algorithm theta_algorithm();

/// Returns how many rows, columns and cells a solver of `theta` has read for lines of sight. Tests
/// use it, since no counter shows that work.
[[nodiscard]] std::uint64_t sight_reads_of(const Solver& theta);

}  // namespace gridpath
