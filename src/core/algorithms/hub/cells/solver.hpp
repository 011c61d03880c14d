#pragma once

#include <memory>

#include "algorithms/hub/cells/tables.hpp"
#include "search/solver.hpp"

namespace gridpath::cell_hub {

[[nodiscard]] std::unique_ptr<Solver> make_solver(const MoveGraph& graph, const Tables& tables);

}  // namespace gridpath::cell_hub
