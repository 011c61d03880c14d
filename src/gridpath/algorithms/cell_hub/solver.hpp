#pragma once

#include <memory>

#include "gridpath/algorithms/cell_hub/tables.hpp"
#include "gridpath/search/solver.hpp"

namespace gridpath::cell_hub {

[[nodiscard]] std::unique_ptr<Solver> make_solver(const MoveGraph& graph, const Tables& tables);

}  // namespace gridpath::cell_hub
