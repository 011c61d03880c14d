#pragma once

#include <memory>

#include "algorithms/hub/cells/tables.hpp"
#include "grid/grid.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"

// These are hub labels on cells, for maps and rules under which a shortest path may bend anywhere.

namespace gridpath::hub::cells {

/// Returns an index of at most `memory` bytes, which is the same on any number of threads. Throws
/// an `Error` if the map needs more.
[[nodiscard]] std::unique_ptr<Index> build_index(const Grid& grid, Rules rules, std::size_t memory,
                                                 const Job& job);
[[nodiscard]] std::unique_ptr<Index> load_index(const Grid& grid, Rules rules, IndexReader& reader);

[[nodiscard]] std::unique_ptr<Solver> make_solver(const MoveGraph& graph, const Tables& tables);

}  // namespace gridpath::hub::cells
