#pragma once

#include "gridpath/algorithms/cell_hub/tables.hpp"
#include "gridpath/search/cost_table.hpp"
#include "gridpath/support/job.hpp"

namespace gridpath::cell_hub {

void tabulate(const MoveGraph& graph, const Tables& tables, const CostTable& table, const Job& job);

}  // namespace gridpath::cell_hub
