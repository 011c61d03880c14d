#pragma once

#include <vector>

#include "multiagent/mapf/joint_search.hpp"

namespace gridpath::crowds {

/// The farthest from its goal first.
[[nodiscard]] std::vector<Agent> rank_by_distance(const Instance& instance, const Distances& steps);

/// Plays the crowd out again and again, and keeps
/// what is cheaper. No style of lanes and lookahead suits all maps, so it tries each and then stays
/// with those that did best. It goes on until the effort is spent.
void roll_out(const Instance& instance, const Distances& steps, std::vector<Walk>& best,
              std::uint64_t seed, const Job& job, Effort& effort);

}  // namespace gridpath::crowds
