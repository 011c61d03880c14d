#pragma once

#include <memory>

#include "gridpath/algorithms/hub/scanner.hpp"
#include "gridpath/algorithms/hub/tables.hpp"
#include "gridpath/algorithms/jps/straight_lines.hpp"
#include "gridpath/search/solver.hpp"

namespace gridpath::hub {

[[nodiscard]] std::unique_ptr<Solver> make_hub_solver(const MoveGraph& graph,
                                                      const StraightLines& lines,
                                                      const Tables& tables,
                                                      const Scanner* scanner = nullptr);

}  // namespace gridpath::hub
