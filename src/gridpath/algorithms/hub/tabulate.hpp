#pragma once

#include "gridpath/algorithms/hub/scanner.hpp"
#include "gridpath/algorithms/hub/tables.hpp"
#include "gridpath/algorithms/jps/straight_lines.hpp"
#include "gridpath/search/cost_table.hpp"
#include "gridpath/support/job.hpp"

namespace gridpath::hub {

void tabulate(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
              const Scanner* scanner, const CostTable& table, const Job& job);

}  // namespace gridpath::hub
