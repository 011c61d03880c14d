#pragma once

#include "multiagent/mapf/instance.hpp"

namespace gridpath::multiagent {

/// Makes a solution cheaper by LNS, on all of the job's threads, until the effort is spent.
void improve_by_lns(const Instance& instance, const DistanceTables& steps,
                    std::vector<NodePath>& paths, std::uint64_t seed, const Job& job,
                    Effort& effort);

}  // namespace gridpath::multiagent
