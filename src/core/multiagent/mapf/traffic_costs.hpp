#pragma once

#include <memory>
#include <vector>

#include "multiagent/mapf/instance.hpp"

namespace gridpath::multiagent {

/// This holds a cost for each step, and each agent's distances under those costs. A step against
/// the flow of other agents is dearer, so corridors become one-way (traffic flow optimisation: Chen
/// et al., 2024).
class TrafficCosts {
 public:
  /// This is the cost of a wait, and of a step that no traffic opposes.
  static constexpr int base_cost = 4;

  TrafficCosts(const Instance& instance, const DistanceTables& steps);

  /// Sets the step costs by routing each agent twice, penalising steps against the others' paths. A
  /// larger `weight` raises the penalty, so agents take longer detours.
  void compute(double weight, Effort& effort);

  [[nodiscard]] const DistanceTables& distances() const { return weighted_ ? *weighted_ : *steps_; }
  /// Returns the factor that converts `distances()`, which may count plain steps, to step costs.
  [[nodiscard]] int scale() const { return weighted_ ? 1 : base_cost; }
  /// Returns the cost of the step to neighbour number `side` of `NodeGraph::around(from)`.
  [[nodiscard]] int cost_of(Node from, std::size_t side) const {
    return costs_[(std::size_t{4} * from) + side];
  }
  /// Returns the next node of a cheapest path to the agent's goal, or `from` if that is the goal.
  [[nodiscard]] Node best_step(Agent agent, Node from) const;

 private:
  void add_flow(const NodePath& path, int count, double weight);
  void update_cost(Node from, Node to, double weight);
  void fill_distances(Agent agent);

  const Instance* instance_;
  const DistanceTables* steps_;
  std::unique_ptr<DistanceTables> weighted_;
  /// By `NodeGraph::step_id`, `costs_` holds each step's cost and `flows_` how many paths take it.
  /// By node, `visits_` counts the paths that enter, and `sums_` is one agent's cost to its goal.
  std::vector<std::uint8_t> costs_;
  std::vector<int> flows_;
  std::vector<int> visits_;
  std::vector<int> sums_;
  std::array<std::vector<Node>, 128> buckets_;
};

}  // namespace gridpath::multiagent
