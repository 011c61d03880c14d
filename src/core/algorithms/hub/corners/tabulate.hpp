#pragma once

#include "algorithms/hub/corners/scanner.hpp"
#include "algorithms/hub/corners/tables.hpp"
#include "algorithms/jps/straight_lines.hpp"
#include "search/cost_table.hpp"
#include "support/job.hpp"

namespace gridpath::hub {

void tabulate(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
              const Scanner* scanner, const CostTable& table, const Job& job);

}  // namespace gridpath::hub
