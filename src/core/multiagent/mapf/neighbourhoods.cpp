#include "multiagent/mapf/neighbourhoods.hpp"

#include <algorithm>

namespace gridpath::multiagent {

std::span<const Agent> Neighbourhoods::pick() {
  const Agent one = any_delayed_agent();
  if (one == nobody) {
    return {};
  }
  const Agent other = any_delayed_agent();
  const Agent leader = delay_of(other) > delay_of(one) ? other : one;
  members_.assign(1, leader);
  tactic_ = &any_tactic();
  if (tactic_->others == Selection::over_its_goal) {
    add_over_goal(leader, steps_->from_start(leader));
  } else {
    for (std::size_t tries = 0; tries < 2 * tactic_->size && members_.size() < tactic_->size;
         ++tries) {
      const Agent agent = members_[random_->below(members_.size())];
      tactic_->others == Selection::in_its_way ? add_in_way(agent) : add_near_wait(agent);
    }
  }
  random_->shuffle(std::span(members_).subspan(random_->below(2)));
  return members_;
}

void Neighbourhoods::note_outcome(int ticks_gained, std::uint64_t work) {
  constexpr double kept = 0.998;
  tactic_->gain = (tactic_->gain * kept) + ticks_gained;
  tactic_->work = (tactic_->work * kept) + static_cast<double>(work);
}

Agent Neighbourhoods::any_delayed_agent() {
  const Agent first = random_->below(instance_->size());
  for (Agent count = 0; count < instance_->size(); ++count) {
    if (const Agent agent = (first + count) % instance_->size(); delay_of(agent) > 0) {
      return agent;
    }
  }
  return nobody;
}

/// Returns a random way to pick agents for replanning, favouring those that have saved most for
/// their work. One call in 16 picks uniformly, because the best way changes over time.
Neighbourhoods::NeighbourhoodKind& Neighbourhoods::any_tactic() {
  const auto worth = [](const NeighbourhoodKind& tactic) {
    const double efficiency = (tactic.gain + 1) / tactic.work;
    return efficiency * efficiency;
  };
  if (random_->below(16) == 0) {
    return tactics_[random_->below(tactics_.size())];
  }
  double left = 0;
  for (const NeighbourhoodKind& tactic : tactics_) {
    left += worth(tactic);
  }
  left *= random_->fraction();
  return *std::find_if(tactics_.begin(), tactics_.end() - 1, [&](const NeighbourhoodKind& tactic) {
    return (left -= worth(tactic)) < 0;
  });
}

void Neighbourhoods::add(Agent agent) {
  if (agent != nobody && members_.size() < tactic_->size &&
      std::ranges::count(members_, agent) == 0) {
    members_.push_back(agent);
  }
}

/// Selects for replanning the agents on this one's goal from `first_tick` on, the latest first.
void Neighbourhoods::add_over_goal(Agent agent, int first_tick) {
  const std::span taken = table_->on(instance_->goals[agent]);
  for (std::size_t index = taken.size(); index > 0 && taken[index - 1].last >= first_tick;
       --index) {
    add(taken[index - 1].agent);
  }
}

/// Selects for replanning those that the agent would meet on a shortest path from a random tick.
void Neighbourhoods::add_in_way(Agent agent) {
  const GoalDistances to_goal = steps_->of(agent);
  const NodePath& path = (*paths_)[agent];
  int tick = static_cast<int>(random_->below(path.size()));
  for (Node node = path[tick]; node != path.back() && members_.size() < tactic_->size; ++tick) {
    const std::array<Node, 4>& around = instance_->graph.four_around(node);
    std::uint32_t side = random_->below(4);
    while (to_goal.gain(node, around[side % 4]) <= 0) {
      ++side;
    }
    const Node next = around[side % 4];
    add(table_->agent_at(next, tick + 1));
    if (const Agent other = table_->agent_at(next, tick);
        other == table_->agent_at(node, tick + 1)) {
      add(other);
    }
    node = next;
  }
  add_over_goal(agent, tick);
}

/// Selects for replanning agents that pass near this one while it waits or makes a detour.
void Neighbourhoods::add_near_wait(Agent agent) {
  const NodePath& path = (*paths_)[agent];
  std::size_t tick = random_->below(path.size());
  while (tick + 1 < path.size() && steps_->of(agent).gain(path[tick], path[tick + 1]) > 0) {
    ++tick;
  }
  Node node = path[tick];
  for (int steps = 0; steps < 8; ++steps) {
    add(table_->agent_at(node, static_cast<int>(tick + random_->below(3))));
    node = instance_->graph.four_around(node)[random_->below(4)];
  }
}

}  // namespace gridpath::multiagent
