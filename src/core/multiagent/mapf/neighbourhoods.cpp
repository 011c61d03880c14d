#include "multiagent/mapf/neighbourhoods.hpp"

#include <algorithm>

namespace gridpath::crowds {

std::span<const Agent> Neighbourhoods::pick() {
  const Agent one = any_late_agent();
  if (one == nobody) {
    return {};
  }
  const Agent other = any_late_agent();
  const Agent leader = delay_of(other) > delay_of(one) ? other : one;
  group_.assign(1, leader);
  tactic_ = &any_tactic();
  if (tactic_->others == Others::over_its_goal) {
    add_over_goal(leader, steps_->from_start(leader));
  } else {
    for (std::size_t tries = 0; tries < 2 * tactic_->size && group_.size() < tactic_->size;
         ++tries) {
      const Agent agent = group_[dice_->below(group_.size())];
      tactic_->others == Others::in_its_way ? add_in_way(agent) : add_near_wait(agent);
    }
  }
  dice_->shuffle(std::span(group_).subspan(dice_->below(2)));
  return group_;
}

void Neighbourhoods::note_outcome(int ticks_gained, std::uint64_t work) {
  constexpr double kept = 0.998;
  tactic_->gain = (tactic_->gain * kept) + ticks_gained;
  tactic_->work = (tactic_->work * kept) + static_cast<double>(work);
}

Agent Neighbourhoods::any_late_agent() {
  const Agent first = dice_->below(instance_->size());
  for (Agent count = 0; count < instance_->size(); ++count) {
    if (const Agent agent = (first + count) % instance_->size(); delay_of(agent) > 0) {
      return agent;
    }
  }
  return nobody;
}

/// Now and then any, since what pays changes as the solution gets better.
Neighbourhoods::Tactic& Neighbourhoods::any_tactic() {
  const auto worth = [](const Tactic& tactic) {
    const double rate = (tactic.gain + 1) / tactic.work;
    return rate * rate;
  };
  if (dice_->below(16) == 0) {
    return tactics_[dice_->below(tactics_.size())];
  }
  double left = 0;
  for (const Tactic& tactic : tactics_) {
    left += worth(tactic);
  }
  left *= dice_->fraction();
  return *std::find_if(tactics_.begin(), tactics_.end() - 1,
                       [&](const Tactic& tactic) { return (left -= worth(tactic)) < 0; });
}

void Neighbourhoods::add(Agent agent) {
  if (agent != nobody && group_.size() < tactic_->size && std::ranges::count(group_, agent) == 0) {
    group_.push_back(agent);
  }
}

/// The last first, since it is they that keep the agent from staying.
void Neighbourhoods::add_over_goal(Agent agent, int first_tick) {
  const std::span stays = bookings_->on(instance_->goals[agent]);
  for (std::size_t place = stays.size(); place > 0 && stays[place - 1].last >= first_tick;
       --place) {
    add(stays[place - 1].agent);
  }
}

/// Those that it would meet if it went straight home from some tick of its walk.
void Neighbourhoods::add_in_way(Agent agent) {
  const Slope slope = steps_->of(agent);
  const Walk& walk = (*walks_)[agent];
  int tick = static_cast<int>(dice_->below(walk.size()));
  for (Node node = walk[tick]; node != walk.back() && group_.size() < tactic_->size; ++tick) {
    const std::array<Node, 4>& around = instance_->roads.four_around(node);
    std::uint32_t way = dice_->below(4);
    while (slope.gain(node, around[way % 4]) <= 0) {
      ++way;
    }
    const Node next = around[way % 4];
    add(bookings_->agent_at(next, tick + 1));
    if (const Agent other = bookings_->agent_at(next, tick);
        other == bookings_->agent_at(node, tick + 1)) {
      add(other);
    }
    node = next;
  }
  add_over_goal(agent, tick);
}

/// Those that pass nearby at a tick at which it loses time.
void Neighbourhoods::add_near_wait(Agent agent) {
  const Walk& walk = (*walks_)[agent];
  std::size_t tick = dice_->below(walk.size());
  while (tick + 1 < walk.size() && steps_->of(agent).gain(walk[tick], walk[tick + 1]) > 0) {
    ++tick;
  }
  Node node = walk[tick];
  for (int steps = 0; steps < 8; ++steps) {
    add(bookings_->agent_at(node, static_cast<int>(tick + dice_->below(3))));
    node = instance_->roads.four_around(node)[dice_->below(4)];
  }
}

}  // namespace gridpath::crowds
