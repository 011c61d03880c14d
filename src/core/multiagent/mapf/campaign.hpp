#pragma once

#include <cstdint>
#include <vector>

#include "gridpath/preparation.hpp"
#include "multiagent/mapf/effort.hpp"
#include "multiagent/mapf/roads.hpp"

namespace gridpath::crowds {

struct Outcome {
  Status status = Status::gave_up;
  std::vector<Walk> walks;
  std::uint64_t lower_bound = 0;
  Effort::Clock::duration first_solution{};
};

/// Spends the effort on a first solution, then on better ones of other styles, and then on refining
/// the best.
[[nodiscard]] Outcome run_campaign(const Instance& instance, std::uint64_t seed,
                                   const Workers& workers, Effort& effort);

}  // namespace gridpath::crowds
