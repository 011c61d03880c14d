#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/mapf/lookahead.hpp"

namespace gridpath::crowds {

struct JointResult {
  /// Empty without a solution.
  std::vector<Walk> walks;
  /// It has tried every placing that can be reached.
  bool is_exhausted = false;
};

struct JointSettings {
  /// By which the agents steer.
  const Distances* distances;
  /// The agents in the order in which they choose at first.
  std::vector<Agent> ranking;
  /// Or null.
  Lookahead* lookahead = nullptr;
  /// It gives up after so many moves of all agents, or when its placings take so much memory.
  std::size_t most_steps = ~std::size_t{0};
  std::size_t most_bytes = 400'000'000;
};

/// A `PlacingSearch` over the steps of `Pibt`.
[[nodiscard]] JointResult search_jointly(const Instance& instance, const JointSettings& settings,
                                         Dice& dice, Effort& effort);

}  // namespace gridpath::crowds
