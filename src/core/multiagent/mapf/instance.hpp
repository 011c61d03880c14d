#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "multiagent/common/agent.hpp"
#include "multiagent/common/effort.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

/// A path has an agent's node at each tick, up to the tick from which it stays on its goal.
using NodePath = std::vector<Node>;

[[nodiscard]] inline std::size_t sum_of_costs(std::span<const NodePath> paths) {
  std::size_t sum = 0;
  for (const NodePath& path : paths) {
    sum += path.size() - 1;
  }
  return sum;
}

/// This is a 4-connected grid as a graph, whose nodes are the open cells, numbered without gaps.
class NodeGraph {
 public:
  explicit NodeGraph(const BitMatrix& open);

  [[nodiscard]] Node size() const { return static_cast<Node>(cells_.size()); }
  /// Returns `no_node` for a wall.
  [[nodiscard]] Node node_at(Point cell) const { return nodes_[extent_.index_of(cell)]; }
  [[nodiscard]] Point cell_of(Node node) const { return cells_[node]; }

  [[nodiscard]] std::span<const Node> around(Node node) const {
    return {around_[node].data(), degrees_[node]};
  }
  /// Returns the neighbours, padded to four with the node itself so that loops need no branches.
  [[nodiscard]] const std::array<Node, 4>& four_around(Node node) const { return around_[node]; }
  /// Returns a unique index, below `4 * size()`, for the directed step between two neighbours.
  [[nodiscard]] std::size_t step_id(Node from, Node to) const {
    const std::array<Node, 4>& next = around_[from];
    return (std::size_t{4} * from) + (next[1] == to ? 1 : 0) + (next[2] == to ? 2 : 0) +
           (next[3] == to ? 3 : 0);
  }

 private:
  Extent extent_;
  std::vector<Node> nodes_;
  std::vector<PackedPoint> cells_;
  std::vector<std::array<Node, 4>> around_;
  std::vector<std::uint8_t> degrees_;
};

/// This is a MAPF problem. No two agents share a start, and no two share a goal.
struct Instance {
  NodeGraph graph;
  std::vector<Node> starts;
  std::vector<Node> goals;

  [[nodiscard]] Agent size() const { return static_cast<Agent>(starts.size()); }
};

/// This holds the distance from each node to one agent's goal. Only the low 8 bits are kept,
/// because planners need only the difference between neighbours.
struct GoalDistances {
  const std::uint8_t* low_bits;

  /// Returns by how much a step between neighbours brings the goal nearer.
  [[nodiscard]] int gain(Node from, Node to) const {
    return static_cast<std::int8_t>(low_bits[from] - low_bits[to]);
  }
};

/// This holds the `GoalDistances` of all agents, in one byte for each agent and node.
class DistanceTables {
 public:
  static constexpr int unreachable = -1;

  explicit DistanceTables(const Instance& instance)
      : nodes_(instance.graph.size()),
        low_bits_(nodes_ * instance.size()),
        from_starts_(instance.size()) {}

  /// Computes each node's steps to each agent's goal. Returns false if the effort is spent first.
  bool count_steps(const Instance& instance, const Job& job, Effort& effort);

  [[nodiscard]] GoalDistances of(Agent agent) const {
    return {low_bits_.data() + (nodes_ * agent)};
  }
  [[nodiscard]] std::uint8_t* table_of(Agent agent) { return low_bits_.data() + (nodes_ * agent); }
  [[nodiscard]] int from_start(Agent agent) const { return from_starts_[agent]; }

 private:
  std::size_t nodes_;
  PageArray<std::uint8_t> low_bits_;
  std::vector<int> from_starts_;
};

}  // namespace gridpath::multiagent
