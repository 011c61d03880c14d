#include "multiagent/mapf/local_guidance.hpp"

#include <algorithm>
#include <numeric>

namespace gridpath::multiagent {
namespace {

constexpr std::uint32_t no_state = ~std::uint32_t{0};

}  // namespace

LocalGuidance::LocalGuidance(const Instance& instance, const TrafficCosts& traffic, Style style,
                             SplitMix64& random, Effort& effort)
    : instance_(&instance),
      traffic_(&traffic),
      style_(style),
      random_(&random),
      effort_(&effort),
      plans_(instance.size()),
      queue_(instance.size()),
      advice_(instance.size()),
      slots_(std::size_t{ring} * instance.graph.size()),
      visits_(slots_.size()) {
  std::iota(queue_.begin(), queue_.end(), 0);
}

void LocalGuidance::reserve_step(Plan& plan, int depth, int count) {
  const Node from = node_of(plan, depth - 1);
  const Node to = node_of(plan, depth);
  Slot& slot = slots_[slot_at(to, depth)];
  slot.agents += count;
  slot.entries += from == to ? 0 : count * (1 << (4 * (instance_->graph.step_id(to, from) % 4)));
}

void LocalGuidance::reserve(Plan& plan, int first_depth, int count) {
  for (int depth = first_depth; depth <= style_.window; ++depth) {
    reserve_step(plan, depth, count);
  }
  plan.is_reserved = count > 0;
}

int LocalGuidance::collisions_on(Node from, Node to, int depth) const {
  const unsigned entries = slots_[slot_at(from, depth)].entries;
  const unsigned oncoming = entries == 0 || from == to
                                ? 0
                                : (entries >> (4 * (instance_->graph.step_id(from, to) % 4))) & 15;
  return static_cast<int>(slots_[slot_at(to, depth)].agents + oncoming);
}

/// Shifts an agent's short plan on by one tick, and cancels it if it does not begin at `here`.
void LocalGuidance::carry_over(Agent agent, Node here) {
  Plan& plan = plans_[agent];
  if (!plan.is_reserved) {
    return;
  }
  reserve_step(plan, 0, -1);
  const Node last = node_of(plan, style_.window - 1);
  node_of(plan, style_.window) = traffic_->best_step(agent, last);
  reserve_step(plan, style_.window, 1);
  if (node_of(plan, 0) != here) {
    reserve(plan, 1, -1);
  }
}

std::span<const Node> LocalGuidance::advise(std::span<const Node> now) {
  tick_ += tick_ == 0 ? ring : 1;
  for (Agent agent = 0; agent < now.size(); ++agent) {
    carry_over(agent, now[agent]);
  }
  const auto urgency = [this](Agent agent) {
    return plans_[agent].is_reserved ? plans_[agent].collisions : ring * ring;
  };
  constexpr int first_rounds = 3;
  for (int round = tick_ == ring ? first_rounds : 1; round > 0; --round) {
    random_->shuffle(std::span(queue_));
    std::ranges::stable_sort(queue_, std::greater(), urgency);
    for (const Agent agent : queue_) {
      replan(agent, now[agent]);
      advice_[agent] = node_of(plans_[agent], 1);
    }
  }
  return advice_;
}

void LocalGuidance::replan(Agent agent, Node here) {
  Plan& plan = plans_[agent];
  if (plan.is_reserved && plan.is_cheapest) {
    int depth = 1;
    while (depth <= style_.window &&
           collisions_on(node_of(plan, depth - 1), node_of(plan, depth), depth) == 1) {
      ++depth;
    }
    if (depth > style_.window) {
      return;
    }
  }
  if (plan.is_reserved) {
    reserve(plan, 1, -1);
  }
  std::uint32_t state = search(agent, here);
  plan.is_cheapest = states_[state].excess == 0;
  for (; state != no_state; state = states_[state].parent) {
    node_of(plan, states_[state].depth) = states_[state].node;
  }
  plan.collisions = 0;
  for (int depth = 1; depth <= style_.window; ++depth) {
    plan.collisions += collisions_on(node_of(plan, depth - 1), node_of(plan, depth), depth);
  }
  reserve(plan, 1, 1);
}

inline void LocalGuidance::offer(const State& from, std::uint32_t parent, Node to, int cost) {
  const int depth = from.depth + 1;
  const int collisions = collisions_on(from.node, to, depth);
  const std::uint32_t excess =
      from.excess + cost + (collisions == 0 ? 0 : style_.collision_cost + collisions);
  if (Visit& visit = visits_[slot_at(to, depth)];
      visit.search != searches_ || excess < visit.excess) {
    visit = {searches_, excess};
    if (excess >= buckets_.size()) {
      buckets_.resize(excess + ring, no_state);
    }
    states_.push_back(
        {to, depth, excess, parent,
         std::exchange(buckets_[excess], static_cast<std::uint32_t>(states_.size()))});
  }
}

/// Plans the agent's next `window` ticks from `here` by A*. Returns the index of the last state.
std::uint32_t LocalGuidance::search(Agent agent, Node here) {
  const GoalDistances to_goal = traffic_->distances().of(agent);
  const Node goal = instance_->goals[agent];
  const std::uint32_t turn = random_->below(4);
  ++searches_;
  states_.assign(1, {here, 0, 0, no_state, no_state});
  buckets_.assign(1, 0);
  for (std::size_t bucket = 0;;) {
    while (buckets_[bucket] == no_state) {
      ++bucket;
    }
    const std::uint32_t index = buckets_[bucket];
    const State state = states_[index];
    buckets_[bucket] = state.below;
    if (state.depth == style_.window) {
      effort_->spend(states_.size() / 2);
      return index;
    }
    if (state.depth > 0 && visits_[slot_at(state.node, state.depth)].excess != state.excess) {
      continue;
    }
    offer(state, index, state.node, state.node == goal ? 0 : TrafficCosts::base_cost);
    for (std::uint32_t side = turn; side < turn + 4; ++side) {
      if (const Node next = instance_->graph.four_around(state.node)[side % 4];
          next != state.node) {
        offer(state, index, next,
              traffic_->cost_of(state.node, side % 4) -
                  (traffic_->scale() * to_goal.gain(state.node, next)));
      }
    }
  }
}

}  // namespace gridpath::multiagent
