#pragma once

#include <vector>

#include "multiagent/mapf/distances.hpp"

namespace gridpath::crowds {

/// Large neighbourhood search (Li et al., 2021): plans a few agents again, one after another, and
/// keeps what is no dearer. It goes on, on all the job's threads, until the effort is spent.
void refine(const Instance& instance, const Distances& steps, std::vector<Walk>& walks,
            std::uint64_t seed, const Job& job, Effort& effort);

}  // namespace gridpath::crowds
