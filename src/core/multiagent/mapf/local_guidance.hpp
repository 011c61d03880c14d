#pragma once

#include <array>
#include <span>
#include <vector>

#include "multiagent/mapf/instance.hpp"
#include "multiagent/mapf/traffic_costs.hpp"
#include "support/random.hpp"

namespace gridpath::multiagent {

/// Local guidance (Arita and Okumura, 2025) advises each agent's next step. Each agent keeps a
/// short plan, in which colliding with another's plan is dear but allowed. The plans are carried
/// from tick to tick, and so they settle.
class LocalGuidance {
 public:
  struct Style {
    /// Each agent plans this many ticks ahead, at most 30.
    int window;
    /// A planned step that collides costs this much extra, where a wait costs `base_cost` (4).
    int collision_cost;
  };

  LocalGuidance(const Instance& instance, const TrafficCosts& traffic, Style style,
                SplitMix64& random, Effort& effort);

  /// Moves on one tick, with the agents on the nodes `now`. Returns each one's advised next node.
  std::span<const Node> advise(std::span<const Node> now);

 private:
  static constexpr int ring = 32;
  /// A slot counts the agents that plan to be on one node at one tick.
  struct Slot {
    std::uint16_t agents;
    /// This packs four 4-bit counts: the agents that plan to enter the node from each neighbour.
    std::uint16_t entries;
  };
  struct Plan {
    std::array<Node, ring> nodes;
    bool is_reserved = false;
    /// True if the plan cost no more than the agent would pay without other agents.
    bool is_cheapest = false;
    int collisions = 0;
  };
  struct Visit {
    std::uint32_t search;
    std::uint32_t excess;
  };
  struct State {
    Node node;
    int depth;
    /// This is the cost so far beyond what the agent would pay without other agents.
    std::uint32_t excess;
    std::uint32_t parent;
    /// This is the index of the next state in the same bucket of the open list.
    std::uint32_t below;
  };

  [[nodiscard]] std::size_t slot_at(Node node, int depth) const {
    return (std::size_t{ring} * node) + ((tick_ + depth) % ring);
  }
  [[nodiscard]] Node& node_of(Plan& plan, int depth) const {
    return plan.nodes[(tick_ + depth) % ring];
  }
  void reserve_step(Plan& plan, int depth, int count);
  void reserve(Plan& plan, int first_depth, int count);
  void carry_over(Agent agent, Node here);
  [[nodiscard]] int collisions_on(Node from, Node to, int depth) const;
  void replan(Agent agent, Node here);
  void offer(const State& from, std::uint32_t parent, Node to, int cost);
  [[nodiscard]] std::uint32_t search(Agent agent, Node here);

  const Instance* instance_;
  const TrafficCosts* traffic_;
  Style style_;
  SplitMix64* random_;
  Effort* effort_;
  int tick_ = 0;
  std::vector<Plan> plans_;
  std::vector<Agent> queue_;
  std::vector<Node> advice_;
  PageArray<Slot> slots_;
  PageArray<Visit> visits_;
  std::uint32_t searches_ = 0;
  std::vector<State> states_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace gridpath::multiagent
