#pragma once

#include <memory>

#include "gridpath/algorithms/hpa/cluster_map.hpp"
#include "gridpath/search/online_index.hpp"
#include "gridpath/search/solver.hpp"

namespace gridpath {

std::unique_ptr<Solver> make_hpa_solver(const OnlineIndex& index, const ClusterMap& clusters);

}  // namespace gridpath
