#pragma once

#include "algorithms/hub/cells/tables.hpp"
#include "search/cost_table.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

void tabulate(const MoveGraph& graph, const Tables& tables, const CostTable& table, const Job& job);

}  // namespace gridpath::cell_hub
