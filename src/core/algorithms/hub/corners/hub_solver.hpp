#pragma once

#include <memory>

#include "algorithms/hub/corners/scanner.hpp"
#include "algorithms/hub/corners/tables.hpp"
#include "algorithms/jps/straight_lines.hpp"
#include "search/solver.hpp"

namespace gridpath::hub {

[[nodiscard]] std::unique_ptr<Solver> make_hub_solver(const MoveGraph& graph,
                                                      const StraightLines& lines,
                                                      const Tables& tables,
                                                      const Scanner* scanner = nullptr);

}  // namespace gridpath::hub
