#pragma once

#include "grid/move_graph.hpp"
#include "search/cost_table.hpp"
#include "support/job.hpp"

namespace gridpath {

/// By a flood for each cell of the shorter side, which stops once it has passed all of the other.
void tabulate_by_floods(const MoveGraph& graph, const CostTable& table, const Job& job);

}  // namespace gridpath
