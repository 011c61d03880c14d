#pragma once

#include <cstdint>
#include <vector>

#include "gridpath/preparation.hpp"
#include "multiagent/common/effort.hpp"
#include "multiagent/mapf/instance.hpp"

namespace gridpath::multiagent {

struct MapfResult {
  Status status = Status::gave_up;
  std::vector<NodePath> paths;
  std::uint64_t lower_bound = 0;
  Effort::Clock::duration first_solution{};
};

/// Finds a first solution by LaCAM, tries restarts if that is far above the lower bound, and spends
/// the rest of the effort on LNS.
[[nodiscard]] MapfResult solve_mapf(const Instance& instance, std::uint64_t seed,
                                    const Workers& workers, Effort& effort);

}  // namespace gridpath::multiagent
