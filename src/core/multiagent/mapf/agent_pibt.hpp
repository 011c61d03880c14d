#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/mapf/local_guidance.hpp"

namespace gridpath::multiagent {

struct LacamSettings {
  /// The agents steer by these distances.
  const DistanceTables* distances;
  /// This lists the agents in the order in which they choose their first moves.
  std::vector<Agent> ranking;
  /// If this is not null, each agent tries the step that it advises first.
  LocalGuidance* guidance = nullptr;
  /// The search gives up after generating this many configurations.
  std::size_t most_steps = ~std::size_t{0};
};

/// Runs LaCAM with PIBT as its configuration generator. Writes `paths` if it returns `found`.
[[nodiscard]] Status run_lacam(const Instance& instance, const LacamSettings& settings,
                               SplitMix64& random, Effort& effort, std::vector<NodePath>& paths);

}  // namespace gridpath::multiagent
