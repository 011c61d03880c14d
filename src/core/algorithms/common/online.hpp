#pragma once

#include <functional>
#include <memory>

#include "algorithms/common/algorithm.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Completes the setup of an algorithm that needs no tables of its own, only its kind of solver.
void search_online(Setup& setup,
                   std::function<std::unique_ptr<Solver>(const OnlineIndex&)> make_solver);

}  // namespace gridpath
