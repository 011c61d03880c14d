#pragma once

#include <cstdint>
#include <vector>

#include "multiagent/mapf/effort.hpp"
#include "multiagent/mapf/roads.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

namespace gridpath::crowds {

/// One agent's distances to its goal. Only their last 8 bits are kept, since planners go from
/// neighbour to neighbour and need no more than the difference.
struct Slope {
  const std::uint8_t* low_bits;

  /// By how much a step brings the goal nearer.
  [[nodiscard]] int gain(Node from, Node to) const {
    return static_cast<std::int8_t>(low_bits[from] - low_bits[to]);
  }
};

/// A byte for each agent and node.
class Distances {
 public:
  static constexpr int unreachable = -1;

  explicit Distances(const Instance& instance)
      : nodes_(instance.roads.size()),
        low_bits_(nodes_ * instance.size()),
        from_starts_(instance.size()) {}

  /// In steps. Returns false if the effort was spent first.
  bool count_steps(const Instance& instance, const Job& job, Effort& effort);

  [[nodiscard]] Slope of(Agent agent) const { return {low_bits_.data() + (nodes_ * agent)}; }
  [[nodiscard]] std::uint8_t* table_of(Agent agent) { return low_bits_.data() + (nodes_ * agent); }
  /// After `count_steps`.
  [[nodiscard]] int from_start(Agent agent) const { return from_starts_[agent]; }

 private:
  std::size_t nodes_;
  PageArray<std::uint8_t> low_bits_;
  std::vector<int> from_starts_;
};

}  // namespace gridpath::crowds
