#pragma once

#include <memory>

#include "algorithms/jps/terrain_tables.hpp"
#include "search/online_index.hpp"

namespace gridpath {

/// Holds the solvers among which `jps` chooses on a map with terrain costs.
struct JpsSolvers {
  /// This is jump point search that takes no notice of costs.
  std::unique_ptr<Solver> plain;
  /// This is jump point search that honours costs.
  std::unique_ptr<Solver> terrain;
  /// This takes the queries on a map with too many odd cells for jumps.
  std::unique_ptr<Solver> fallback;
};

/// Returns a solver that gives each query to the one of `solvers` that suits the map as it is then.
[[nodiscard]] std::unique_ptr<Solver> make_mixed_search(const OnlineIndex& index,
                                                        const TerrainTables& tables,
                                                        JpsSolvers solvers);

}  // namespace gridpath
