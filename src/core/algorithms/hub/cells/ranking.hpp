#pragma once

#include "algorithms/hub/cells/network.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

/// Completes the hierarchy: ranks the first `count` nodes by the shortest paths that they lie on,
/// links each to the higher ones that it needs, and numbers them by rank. Then between any two
/// nodes some shortest path only climbs and then only descends.
void rank_crown(Network& network, Node count, const Job& job);

}  // namespace gridpath::cell_hub
