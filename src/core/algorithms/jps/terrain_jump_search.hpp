#pragma once

#include <memory>

#include "algorithms/jps/terrain_tables.hpp"
#include "search/online_index.hpp"

namespace gridpath {

/// Returns a solver that jumps across the cells of the usual cost, and steps through the others. It
/// may start a query only while the odd cells are few.
[[nodiscard]] std::unique_ptr<Solver> make_terrain_jump_search(const OnlineIndex& index,
                                                               const TerrainTables& tables);

}  // namespace gridpath
