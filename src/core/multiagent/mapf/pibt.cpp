#include "multiagent/mapf/pibt.hpp"

#include <algorithm>

namespace gridpath::crowds {

Pibt::Pibt(const Instance& instance, const Distances& distances, Dice& dice)
    : instance_(&instance),
      distances_(&distances),
      dice_(&dice),
      next_(instance.size()),
      standing_(instance.roads.size(), nobody),
      claims_(instance.roads.size(), nobody) {}

std::span<const Node> Pibt::step(std::span<const Node> now, std::span<const Agent> ranking,
                                 std::span<const Order> orders, std::span<const Node> advice) {
  now_ = now;
  advice_ = advice;
  for (Agent agent = 0; agent < now.size(); ++agent) {
    standing_[now[agent]] = agent;
    next_[agent] = no_node;
  }
  const bool is_sound = std::ranges::all_of(orders, [this](Order order) { return obey(order); }) &&
                        std::ranges::all_of(ranking, [this](Agent agent) {
                          return next_[agent] != no_node || decide(agent, nobody);
                        });
  for (Agent agent = 0; agent < now.size(); ++agent) {
    standing_[now[agent]] = nobody;
    if (next_[agent] != no_node) {
      claims_[next_[agent]] = nobody;
    }
  }
  return is_sound ? next_ : std::span<const Node>();
}

void Pibt::claim(Agent agent, Node node) {
  next_[agent] = node;
  claims_[node] = agent;
}

bool Pibt::obey(Order order) {
  const Agent other = standing_[order.to];
  if (claims_[order.to] != nobody || (other != nobody && next_[other] == now_[order.agent])) {
    return false;
  }
  claim(order.agent, order.to);
  return true;
}

bool Pibt::decide(Agent agent, Agent pusher) {
  const Node here = now_[agent];
  Choices choices = choices_of(agent, pusher);
  const std::span nodes = std::span(choices.nodes).first(choices.count);
  const Agent partner = partner_for_swap(agent, nodes.front());
  if (partner != nobody) {
    std::ranges::reverse(nodes);
  } else if (!advice_.empty()) {
    const auto advised = std::ranges::find(nodes, advice_[agent]);
    std::rotate(nodes.begin(), advised, advised + 1);
  }
  for (const Node node : nodes) {
    const Agent other = standing_[node];
    if (!obey({agent, node}) ||
        (other != nobody && next_[other] == no_node && !decide(other, agent))) {
      continue;
    }
    if (partner != nobody && node == nodes.front() && next_[partner] == no_node &&
        claims_[here] == nobody) {
      claim(partner, here);
    }
    return true;
  }
  claim(agent, here);
  return false;
}

/// Nearest to the goal first, and then least in others' way.
Pibt::Choices Pibt::choices_of(Agent agent, Agent pusher) {
  const Node here = now_[agent];
  const Slope slope = distances_->of(agent);
  std::uint64_t chance = dice_->roll();
  std::array<std::uint64_t, 5> keys{};
  Choices choices{};
  const auto add = [&](Node node) {
    const std::uint32_t rank =
        ((128 - slope.gain(here, node)) << 12) + (hindrance_of(agent, node, pusher) << 8);
    const std::uint64_t key = ((rank + (chance & 0xff)) << 32) + node;
    chance >>= 8;
    std::size_t place = choices.count++;
    for (; place > 0 && keys[place - 1] > key; --place) {
      keys[place] = keys[place - 1];
    }
    keys[place] = key;
  };
  add(here);
  std::ranges::for_each(instance_->roads.around(here), add);
  std::ranges::transform(keys, choices.nodes.begin(),
                         [](std::uint64_t key) { return static_cast<Node>(key); });
  return choices;
}

/// One that is pushed should step aside, and not on along the pusher's way (Okumura and Nagai,
/// 2025).
int Pibt::hindrance_of(Agent agent, Node node, Agent pusher) const {
  const Agent other = standing_[node];
  const int of_pusher =
      pusher != nobody && distances_->of(pusher).gain(now_[agent], node) > 0 ? 4 : 0;
  if (other == nobody || other == agent) {
    return of_pusher;
  }
  return of_pusher + (instance_->goals[other] == node ? 2 : 1);
}

Agent Pibt::partner_for_swap(Agent agent, Node ahead) const {
  const Node here = now_[agent];
  if (ahead == here) {
    return nobody;
  }
  Agent partner = standing_[ahead];
  if (partner == nobody || next_[partner] != no_node || !must_swap(agent, partner, here, ahead)) {
    // It would go into the corridor ahead of one that must then get past it.
    partner = nobody;
    for (const Node side : instance_->roads.around(here)) {
      if (side != ahead && standing_[side] != nobody &&
          must_swap(standing_[side], agent, here, ahead)) {
        partner = standing_[side];
      }
    }
  }
  return partner != nobody && has_fork(ahead, here) ? partner : nobody;
}

/// A dead end in which an agent has its goal is no way out.
Pibt::Exits Pibt::exits_of(Node behind, Node front) const {
  Exits exits;
  for (const Node next : instance_->roads.around(front)) {
    const bool is_taken = instance_->roads.around(next).size() == 1 && standing_[next] != nobody &&
                          instance_->goals[standing_[next]] == next;
    if (next != behind && !is_taken) {
      exits = {exits.count + 1, next};
    }
  }
  return exits;
}

/// Whether pushing on comes to no fork, and ends with each on the wrong side of the other.
bool Pibt::must_swap(Agent pusher, Agent pushed, Node behind, Node front) const {
  const Slope slope = distances_->of(pusher);
  while (slope.gain(behind, front) > 0) {
    const Exits exits = exits_of(behind, front);
    if (exits.count > 1) {
      return false;
    }
    if (exits.count == 0) {
      break;
    }
    behind = std::exchange(front, exits.last);
  }
  return distances_->of(pushed).gain(front, behind) > 0 &&
         (behind == instance_->goals[pusher] || slope.gain(behind, front) > 0);
}

bool Pibt::has_fork(Node behind, Node front) const {
  for (const Node first = behind; front != first;) {
    const Exits exits = exits_of(behind, front);
    if (exits.count != 1) {
      return exits.count > 1;
    }
    behind = std::exchange(front, exits.last);
  }
  return false;
}

}  // namespace gridpath::crowds
