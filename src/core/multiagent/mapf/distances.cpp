#include "multiagent/mapf/distances.hpp"

#include <algorithm>

namespace gridpath::crowds {
namespace {

/// Returns the steps from `start`.
int spread_steps(const Roads& roads, Node goal, Node start, std::uint8_t* low_bits) {
  std::vector<std::uint8_t> is_dry(roads.size(), 1);
  std::vector<Node> queue(roads.size() + 1, goal);
  is_dry[goal] = 0;
  int from_start = Distances::unreachable;
  const Node* next = queue.data();
  Node* end = queue.data() + 1;
  for (int steps = 0; next != end; ++steps) {
    if (from_start < 0 && is_dry[start] == 0) {
      from_start = steps;
    }
    for (const Node* const last = end; next != last; ++next) {
      low_bits[*next] = static_cast<std::uint8_t>(steps);
      for (const Node neighbour : std::array(roads.four_around(*next))) {
        *end = neighbour;
        end += std::exchange(is_dry[neighbour], 0);
      }
    }
  }
  return from_start;
}

}  // namespace

bool Distances::count_steps(const Instance& instance, const Job& job, Effort& effort) {
  job.share_out(instance.size(), [&](std::size_t item, std::size_t) {
    if (const auto agent = static_cast<Agent>(item); !effort.is_spent()) {
      from_starts_[agent] = spread_steps(instance.roads, instance.goals[agent],
                                         instance.starts[agent], table_of(agent));
    }
  });
  effort.spend(low_bits_.size());
  return !effort.is_spent();
}

}  // namespace gridpath::crowds
