#include "multiagent/mapf/traffic_costs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridpath::multiagent {

TrafficCosts::TrafficCosts(const Instance& instance, const DistanceTables& steps)
    : instance_(&instance),
      steps_(&steps),
      costs_(std::size_t{4} * instance.graph.size(), base_cost) {}

Node TrafficCosts::best_step(Agent agent, Node from) const {
  const GoalDistances to_goal = distances().of(agent);
  const std::span around = instance_->graph.around(from);
  for (std::size_t side = 0; side < around.size(); ++side) {
    if (scale() * to_goal.gain(from, around[side]) == cost_of(from, side)) {
      return around[side];
    }
  }
  return from;
}

void TrafficCosts::update_cost(Node from, Node to, double weight) {
  const NodeGraph& graph = instance_->graph;
  constexpr double for_a_visit = 0.1;
  const double extra = weight * (flows_[graph.step_id(to, from)] + (for_a_visit * visits_[to]));
  costs_[graph.step_id(from, to)] =
      static_cast<std::uint8_t>(std::lround(std::min(base_cost * (1 + extra), 127.0)));
}

void TrafficCosts::add_flow(const NodePath& path, int count, double weight) {
  for (std::size_t index = 1; index < path.size(); ++index) {
    flows_[instance_->graph.step_id(path[index - 1], path[index])] += count;
    visits_[path[index]] += count;
    update_cost(path[index], path[index - 1], weight);
    for (const Node from : instance_->graph.around(path[index])) {
      update_cost(from, path[index], weight);
    }
  }
}

void TrafficCosts::fill_distances(Agent agent) {
  const NodeGraph& graph = instance_->graph;
  std::uint8_t* const low_bits = weighted_->table_of(agent);
  sums_.assign(graph.size(), std::numeric_limits<int>::max());
  sums_[instance_->goals[agent]] = 0;
  buckets_[0].push_back(instance_->goals[agent]);
  for (int sum = 0, last = 0; sum <= last; ++sum) {
    std::vector<Node>& bucket = buckets_[sum % buckets_.size()];
    for (const Node node : bucket) {
      if (sums_[node] != sum) {
        continue;
      }
      low_bits[node] = static_cast<std::uint8_t>(sum);
      for (const Node from : graph.around(node)) {
        if (const int offer = sum + costs_[graph.step_id(from, node)]; offer < sums_[from]) {
          sums_[from] = offer;
          buckets_[offer % buckets_.size()].push_back(from);
          last = std::max(last, offer);
        }
      }
    }
    bucket.clear();
  }
}

void TrafficCosts::compute(double weight, Effort& effort) {
  weighted_ = std::make_unique<DistanceTables>(*instance_);
  flows_.assign(costs_.size(), 0);
  visits_.assign(instance_->graph.size(), 0);
  std::vector<NodePath> paths(instance_->size());
  for (int round = 0; round < 2; ++round) {
    for (Agent agent = 0; agent < instance_->size() && !effort.is_spent(); ++agent) {
      NodePath& path = paths[agent];
      add_flow(path, -1, weight);
      fill_distances(agent);
      for (path.assign(1, instance_->starts[agent]); path.back() != instance_->goals[agent];) {
        path.push_back(best_step(agent, path.back()));
      }
      add_flow(path, 1, weight);
      effort.spend(instance_->graph.size() / 4);
    }
  }
  for (Agent agent = 0; agent < instance_->size() && !effort.is_spent(); ++agent) {
    fill_distances(agent);
  }
}

}  // namespace gridpath::multiagent
