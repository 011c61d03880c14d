#include "multiagent/mapf/lookahead.hpp"

#include <algorithm>
#include <numeric>

namespace gridpath::crowds {
namespace {

constexpr std::uint32_t no_state = ~std::uint32_t{0};

}  // namespace

Lookahead::Lookahead(const Instance& instance, const Lanes& lanes, Style style, Dice& dice,
                     Effort& effort)
    : instance_(&instance),
      lanes_(&lanes),
      style_(style),
      dice_(&dice),
      effort_(&effort),
      plans_(instance.size()),
      queue_(instance.size()),
      advice_(instance.size()),
      slots_(std::size_t{ring} * instance.roads.size()),
      visits_(slots_.size()) {
  std::iota(queue_.begin(), queue_.end(), 0);
}

void Lookahead::book_step(Plan& plan, int depth, int count) {
  const Node from = node_of(plan, depth - 1);
  const Node to = node_of(plan, depth);
  Slot& slot = slots_[slot_at(to, depth)];
  slot.agents += count;
  slot.entries += from == to ? 0 : count * (1 << (4 * (instance_->roads.step_id(to, from) % 4)));
}

void Lookahead::book(Plan& plan, int first_depth, int count) {
  for (int depth = first_depth; depth <= style_.window; ++depth) {
    book_step(plan, depth, count);
  }
  plan.is_booked = count > 0;
}

int Lookahead::meetings_on(Node from, Node to, int depth) const {
  const unsigned entries = slots_[slot_at(from, depth)].entries;
  const unsigned oncoming = entries == 0 || from == to
                                ? 0
                                : (entries >> (4 * (instance_->roads.step_id(from, to) % 4))) & 15;
  return static_cast<int>(slots_[slot_at(to, depth)].agents + oncoming);
}

/// Drops the step that is past and adds one at the end, unless the agent has left its plan.
void Lookahead::carry_over(Agent agent, Node here) {
  Plan& plan = plans_[agent];
  if (!plan.is_booked) {
    return;
  }
  book_step(plan, 0, -1);
  const Node last = node_of(plan, style_.window - 1);
  node_of(plan, style_.window) = lanes_->best_step(agent, last);
  book_step(plan, style_.window, 1);
  if (node_of(plan, 0) != here) {
    book(plan, 1, -1);
  }
}

std::span<const Node> Lookahead::advise(std::span<const Node> now) {
  tick_ += tick_ == 0 ? ring : 1;
  for (Agent agent = 0; agent < now.size(); ++agent) {
    carry_over(agent, now[agent]);
  }
  const auto urgency = [this](Agent agent) {
    return plans_[agent].is_booked ? plans_[agent].meetings : ring * ring;
  };
  constexpr int first_rounds = 3;
  for (int round = tick_ == ring ? first_rounds : 1; round > 0; --round) {
    dice_->shuffle(std::span(queue_));
    std::ranges::stable_sort(queue_, std::greater(), urgency);
    for (const Agent agent : queue_) {
      replan(agent, now[agent]);
      advice_[agent] = node_of(plans_[agent], 1);
    }
  }
  return advice_;
}

void Lookahead::replan(Agent agent, Node here) {
  Plan& plan = plans_[agent];
  if (plan.is_booked && plan.is_free) {
    int depth = 1;
    while (depth <= style_.window &&
           meetings_on(node_of(plan, depth - 1), node_of(plan, depth), depth) == 1) {
      ++depth;
    }
    if (depth > style_.window) {
      return;
    }
  }
  if (plan.is_booked) {
    book(plan, 1, -1);
  }
  std::uint32_t state = search(agent, here);
  plan.is_free = states_[state].excess == 0;
  for (; state != no_state; state = states_[state].parent) {
    node_of(plan, states_[state].depth) = states_[state].node;
  }
  plan.meetings = 0;
  for (int depth = 1; depth <= style_.window; ++depth) {
    plan.meetings += meetings_on(node_of(plan, depth - 1), node_of(plan, depth), depth);
  }
  book(plan, 1, 1);
}

inline void Lookahead::offer(const State& from, std::uint32_t parent, Node to, int price) {
  const int depth = from.depth + 1;
  const int meetings = meetings_on(from.node, to, depth);
  const std::uint32_t excess =
      from.excess + price + (meetings == 0 ? 0 : style_.meeting + meetings);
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

/// A* through space and time, to the end of the window. Returns the last state.
std::uint32_t Lookahead::search(Agent agent, Node here) {
  const Slope slope = lanes_->distances().of(agent);
  const Node goal = instance_->goals[agent];
  const std::uint32_t turn = dice_->below(4);
  ++searches_;
  states_.assign(1, {here, 0, 0, no_state, no_state});
  buckets_.assign(1, 0);
  for (std::size_t bucket = 0;;) {
    while (buckets_[bucket] == no_state) {
      ++bucket;
    }
    const std::uint32_t place = buckets_[bucket];
    const State state = states_[place];
    buckets_[bucket] = state.below;
    if (state.depth == style_.window) {
      effort_->spend(states_.size() / 2);
      return place;
    }
    if (state.depth > 0 && visits_[slot_at(state.node, state.depth)].excess != state.excess) {
      continue;
    }
    offer(state, place, state.node, state.node == goal ? 0 : Lanes::step_price);
    for (std::uint32_t way = turn; way < turn + 4; ++way) {
      if (const Node next = instance_->roads.four_around(state.node)[way % 4]; next != state.node) {
        offer(state, place, next,
              lanes_->price_of(state.node, way % 4) -
                  (lanes_->scale() * slope.gain(state.node, next)));
      }
    }
  }
}

}  // namespace gridpath::crowds
