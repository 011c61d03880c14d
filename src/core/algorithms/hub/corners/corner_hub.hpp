#pragma once

#include <memory>

#include "algorithms/hub/corners/query_end.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"

// These are hub labels on the corners of walls, for plain maps with 8 moves that cut no corners. A
// query looks up the jump points of both its ends, and merges their labels.

namespace gridpath::hub::corners {

/// Returns an index of at most `memory` bytes, which is the same on any number of threads. Throws
/// an `Error` if the map needs more.
[[nodiscard]] std::unique_ptr<Index> build_index(const Grid& grid, Rules rules, std::size_t memory,
                                                 const Job& job);
[[nodiscard]] std::unique_ptr<Index> load_index(const Grid& grid, Rules rules, IndexReader& reader);

/// Returns a solver for single queries. `scanner` is null unless `tables` has no jump table.
[[nodiscard]] std::unique_ptr<Solver> make_solver(const MoveGraph& graph,
                                                  const StraightLines& lines, const Tables& tables,
                                                  const JumpScanner* scanner);

}  // namespace gridpath::hub::corners
