#include "multiagent/mapf/instance.hpp"

#include <utility>

#include "grid/direction.hpp"

namespace gridpath::multiagent {
namespace {

/// Writes each node's distance from `goal`, modulo 256, to `low_bits`. Returns the full distance of
/// `start`, or `DistanceTables::unreachable`.
int fill_distances(const NodeGraph& graph, Node goal, Node start, std::uint8_t* low_bits) {
  std::vector<std::uint8_t> is_unseen(graph.size(), 1);
  std::vector<Node> queue(graph.size() + 1, goal);
  is_unseen[goal] = 0;
  int from_start = DistanceTables::unreachable;
  const Node* next = queue.data();
  Node* end = queue.data() + 1;
  for (int steps = 0; next != end; ++steps) {
    if (from_start < 0 && is_unseen[start] == 0) {
      from_start = steps;
    }
    for (const Node* const last = end; next != last; ++next) {
      low_bits[*next] = static_cast<std::uint8_t>(steps);
      for (const Node neighbour : std::array(graph.four_around(*next))) {
        *end = neighbour;
        end += std::exchange(is_unseen[neighbour], 0);
      }
    }
  }
  return from_start;
}

}  // namespace

bool DistanceTables::count_steps(const Instance& instance, const Job& job, Effort& effort) {
  job.parallel_for(instance.size(), [&](std::size_t item, std::size_t) {
    if (const auto agent = static_cast<Agent>(item); !effort.is_spent()) {
      from_starts_[agent] = fill_distances(instance.graph, instance.goals[agent],
                                           instance.starts[agent], table_of(agent));
    }
  });
  effort.spend(low_bits_.size());
  return !effort.is_spent();
}

NodeGraph::NodeGraph(const BitMatrix& open)
    : extent_(open.extent()), nodes_(extent_.cell_count(), no_node) {
  for_each_point(extent_, [&](Point cell) {
    if (open.test(cell)) {
      nodes_[extent_.index_of(cell)] = size();
      cells_.push_back(pack(cell));
    }
  });
  around_.resize(size());
  degrees_.resize(size());
  for (Node node = 0; node < size(); ++node) {
    around_[node].fill(node);
    for (const Direction direction : {north, east, south, west}) {
      if (const Point next = cell_of(node) + step(direction);
          extent_.contains(next) && open.test(next)) {
        around_[node][degrees_[node]++] = node_at(next);
      }
    }
  }
}

}  // namespace gridpath::multiagent
