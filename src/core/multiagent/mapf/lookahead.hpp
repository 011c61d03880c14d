#pragma once

#include <array>
#include <span>
#include <vector>

#include "multiagent/mapf/dice.hpp"
#include "multiagent/mapf/distances.hpp"
#include "multiagent/mapf/lanes.hpp"

namespace gridpath::crowds {

/// Advice for the next step, from a short plan for each agent in which meeting another's is dear
/// but allowed (Arita and Okumura, 2025). Plans are carried from tick to tick, and so settle.
class Lookahead {
 public:
  struct Style {
    /// Up to 30 ticks.
    int window;
    /// In the prices of `Lanes`.
    int meeting;
  };

  Lookahead(const Instance& instance, const Lanes& lanes, Style style, Dice& dice, Effort& effort);

  /// For the tick after the last call's, wherever the agents have gone.
  std::span<const Node> advise(std::span<const Node> now);

 private:
  static constexpr int ring = 32;
  /// Who plans to be on a node at a tick.
  struct Slot {
    std::uint16_t agents;
    /// Of those, 4 bits for each neighbour that they came from.
    std::uint16_t entries;
  };
  struct Plan {
    std::array<Node, ring> nodes;
    bool is_booked = false;
    /// It was the cheapest that the agent could have had alone.
    bool is_free = false;
    int meetings = 0;
  };
  struct Visit {
    std::uint32_t search;
    std::uint32_t excess;
  };
  struct State {
    Node node;
    int depth;
    /// Over the price that the agent would pay alone.
    std::uint32_t excess;
    std::uint32_t parent;
    /// In its bucket.
    std::uint32_t below;
  };

  [[nodiscard]] std::size_t slot_at(Node node, int depth) const {
    return (std::size_t{ring} * node) + ((tick_ + depth) % ring);
  }
  [[nodiscard]] Node& node_of(Plan& plan, int depth) const {
    return plan.nodes[(tick_ + depth) % ring];
  }
  void book_step(Plan& plan, int depth, int count);
  void book(Plan& plan, int first_depth, int count);
  void carry_over(Agent agent, Node here);
  [[nodiscard]] int meetings_on(Node from, Node to, int depth) const;
  void replan(Agent agent, Node here);
  void offer(const State& from, std::uint32_t parent, Node to, int price);
  [[nodiscard]] std::uint32_t search(Agent agent, Node here);

  const Instance* instance_;
  const Lanes* lanes_;
  Style style_;
  Dice* dice_;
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

}  // namespace gridpath::crowds
