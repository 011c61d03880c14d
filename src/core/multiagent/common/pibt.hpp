#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "multiagent/common/agent.hpp"

namespace gridpath::multiagent {

/// PIBT, priority inheritance with backtracking (Okumura et al., 2022), decides the moves of one
/// tick. Each agent takes its best step, and pushes those who stand there to move first. Two agents
/// that must pass each other in a corridor back out to a fork: this is the swap of Okumura (2023).
///
/// `Derived` ranks the steps and records the moves: see `AgentPibt` and `UnitPibt`.
template <class Derived, class Place>
class Pibt {
  friend Derived;
  Pibt() = default;
  Derived& self() { return static_cast<Derived&>(*this); }

  /// Decides an agent's move, and returns true if it leaves its place. `pusher` is the agent that
  /// forces it to leave, or `nobody`. `depth` counts the agents that wait for this one to move.
  bool choose(Agent agent, Agent pusher, int depth) {
    const Place here = self().at(agent);
    const bool is_pushed = pusher != nobody;
    auto candidates = self().candidates_of(agent, pusher);
    const Agent partner = swap_partner(agent, candidates.best);
    if (Derived::ranks_lazily && partner == nobody && !is_pushed && candidates.best != here &&
        self().in_the_way(agent, candidates.best) == nobody &&
        try_move(agent, candidates.best, false, depth)) {
      return true;
    }
    const std::span<Place> places = self().rank(agent, pusher, partner != nobody, candidates);
    if (partner != nobody) {
      std::ranges::reverse(places);
    }
    for (const Place to : places) {
      if (to == here && self().may_stay(agent, is_pushed)) {
        break;
      }
      if (to != here && try_move(agent, to, is_pushed, depth)) {
        if (partner != nobody && !self().has_decided(partner) && self().is_clear(partner, here) &&
            self().may_pull(partner, here, to, candidates)) {
          self().move(partner, here);
        }
        return true;
      }
    }
    self().stay(agent);
    return false;
  }

  bool try_move(Agent agent, Place to, bool is_pushed, int depth) {
    if (!self().is_clear(agent, to)) {
      return false;
    }
    const auto checkpoint = self().move(agent, to);
    if (push_aside(agent, to, is_pushed, depth)) {
      return true;
    }
    self().take_back_to(checkpoint);
    return false;
  }

  /// Has all agents that block `agent`'s move to `to` leave, and returns false if one cannot.
  /// `is_pushed` says that `agent` is itself forced to move, and `depth` is the recursion depth.
  bool push_aside(Agent agent, Place to, bool is_pushed, int depth) {
    for (Agent other = self().in_the_way(agent, to); other != nobody;
         other = self().in_the_way(agent, to)) {
      if (self().has_decided(other) || depth == Derived::most_depth ||
          !choose(other, is_pushed || self().may_push(agent, other) ? agent : nobody, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  /// Returns an agent that `agent` must change order with in a corridor, or `nobody`. If there is
  /// one, both should back out to a fork, instead of `agent` stepping to `ahead`.
  Agent swap_partner(Agent agent, Place ahead) {
    const Place here = self().at(agent);
    if (ahead == here || !self().may_be_corridor(agent, ahead)) {
      return nobody;
    }
    Agent partner = self().standing_on(ahead);
    if (partner == nobody || self().has_decided(partner) || !self().may_swap(agent, partner) ||
        !must_swap(agent, partner, here, ahead)) {
      // The agent might enter the corridor in front of a neighbour that must then get past it.
      partner = nobody;
      self().for_each_neighbour(agent, here, [&](Place side) {
        if (const Agent other = self().standing_on(side);
            side != ahead && other != nobody && self().may_swap(agent, other) &&
            self().leads(other, here, ahead) && must_swap(other, agent, here, ahead)) {
          partner = other;
        }
      });
    }
    return partner != nobody && has_fork(agent, ahead, here) ? partner : nobody;
  }

  /// For an agent that steps from `behind` to `front`, returns how many places it can go on to, and
  /// one of them. A dead end in which another agent stands on its goal does not count.
  std::pair<int, Place> exits_of(Agent agent, Place behind, Place front) {
    std::pair<int, Place> exits{};
    self().for_each_step(agent, front, [&](Place next) {
      const Agent other = self().standing_on(next);
      if (next != behind &&
          (other == nobody || self().goal_of(other) != next || !self().is_dead_end(agent, next))) {
        exits = {exits.first + 1, next};
      }
    });
    return exits;
  }

  /// True if the two must back out to pass: if `pusher`, at `behind`, drove `pushed`, at `front`,
  /// along the corridor, they would meet no fork, and `pushed` would then need to go back.
  bool must_swap(Agent pusher, Agent pushed, Place behind, Place front) {
    const Place first = behind;
    bool wants_back = self().leads(pushed, front, behind);
    while (front != first && self().pushes_on(pusher, behind, front)) {
      const auto [count, next] = exits_of(pusher, behind, front);
      if (count != 1) {
        return count == 0 && wants_back;
      }
      behind = std::exchange(front, next);
      wants_back = self().wants_back_from(pushed, front, behind, wants_back);
    }
    return wants_back && (front == first || behind == self().goal_of(pusher));
  }

  /// True if the corridor that runs from `behind` through `front` reaches a fork.
  bool has_fork(Agent agent, Place behind, Place front) {
    const Place first = behind;
    const Place second = front;
    do {
      const auto [count, next] = exits_of(agent, behind, front);
      if (count != 1) {
        return count > 1;
      }
      behind = std::exchange(front, next);
    } while (front != first && front != second);
    return false;
  }
};

}  // namespace gridpath::multiagent
