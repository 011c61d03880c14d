#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/mapf/local_guidance.hpp"

namespace gridpath::multiagent {

struct LacamSettings {
  /// Each agent prefers the step that brings it nearest to its goal according to these tables.
  const DistanceTables* distances;
  /// This lists the agents in the order in which they choose their first moves.
  std::vector<Agent> ranking;
  /// If this is not null, each agent first tries the step that this guidance advises.
  LocalGuidance* guidance = nullptr;
  /// The search gives up after this many attempts to generate the agents' next joint position.
  std::size_t most_steps = ~std::size_t{0};
};

/// Runs LaCAM with PIBT as its configuration generator. Writes `paths` if it returns `found`.
[[nodiscard]] Status run_lacam(const Instance& instance, const LacamSettings& settings,
                               SplitMix64& random, Effort& effort, std::vector<NodePath>& paths);

}  // namespace gridpath::multiagent
