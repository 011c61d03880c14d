#include "multiagent/mapf/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridpath::crowds {

Lanes::Lanes(const Instance& instance, const Distances& steps)
    : instance_(&instance),
      steps_(&steps),
      prices_(std::size_t{4} * instance.roads.size(), step_price) {}

Node Lanes::best_step(Agent agent, Node from) const {
  const Slope slope = distances().of(agent);
  const std::span around = instance_->roads.around(from);
  for (std::size_t way = 0; way < around.size(); ++way) {
    if (scale() * slope.gain(from, around[way]) == price_of(from, way)) {
      return around[way];
    }
  }
  return from;
}

void Lanes::reprice(Node from, Node to, double weight) {
  const Roads& roads = instance_->roads;
  constexpr double for_a_visit = 0.1;
  const double extra = weight * (flows_[roads.step_id(to, from)] + (for_a_visit * visits_[to]));
  prices_[roads.step_id(from, to)] =
      static_cast<std::uint8_t>(std::lround(std::min(step_price * (1 + extra), 127.0)));
}

void Lanes::add_flow(const Walk& route, int count, double weight) {
  for (std::size_t place = 1; place < route.size(); ++place) {
    flows_[instance_->roads.step_id(route[place - 1], route[place])] += count;
    visits_[route[place]] += count;
    reprice(route[place], route[place - 1], weight);
    for (const Node from : instance_->roads.around(route[place])) {
      reprice(from, route[place], weight);
    }
  }
}

/// Dijkstra's algorithm from the goal, with a bucket for each price.
void Lanes::measure(Agent agent) {
  const Roads& roads = instance_->roads;
  std::uint8_t* const low_bits = priced_->table_of(agent);
  sums_.assign(roads.size(), std::numeric_limits<int>::max());
  sums_[instance_->goals[agent]] = 0;
  buckets_[0].push_back(instance_->goals[agent]);
  for (int sum = 0, last = 0; sum <= last; ++sum) {
    std::vector<Node>& bucket = buckets_[sum % buckets_.size()];
    for (const Node node : bucket) {
      if (sums_[node] != sum) {
        continue;
      }
      low_bits[node] = static_cast<std::uint8_t>(sum);
      for (const Node from : roads.around(node)) {
        if (const int offer = sum + prices_[roads.step_id(from, node)]; offer < sums_[from]) {
          sums_[from] = offer;
          buckets_[offer % buckets_.size()].push_back(from);
          last = std::max(last, offer);
        }
      }
    }
    bucket.clear();
  }
}

void Lanes::lay_out(double weight, Effort& effort) {
  priced_ = std::make_unique<Distances>(*instance_);
  flows_.assign(prices_.size(), 0);
  visits_.assign(instance_->roads.size(), 0);
  std::vector<Walk> routes(instance_->size());
  for (int round = 0; round < 2; ++round) {
    for (Agent agent = 0; agent < instance_->size() && !effort.is_spent(); ++agent) {
      Walk& route = routes[agent];
      add_flow(route, -1, weight);
      measure(agent);
      for (route.assign(1, instance_->starts[agent]); route.back() != instance_->goals[agent];) {
        route.push_back(best_step(agent, route.back()));
      }
      add_flow(route, 1, weight);
      effort.spend(instance_->roads.size() / 4);
    }
  }
  for (Agent agent = 0; agent < instance_->size() && !effort.is_spent(); ++agent) {
    measure(agent);
  }
}

}  // namespace gridpath::crowds
