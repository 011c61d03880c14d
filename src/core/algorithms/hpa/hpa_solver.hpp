#pragma once

#include <memory>

#include "algorithms/hpa/cluster_map.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

namespace gridpath {

std::unique_ptr<Solver> make_hpa_solver(const OnlineIndex& index, const ClusterMap& clusters);

}  // namespace gridpath
