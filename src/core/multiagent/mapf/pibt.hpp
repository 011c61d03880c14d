#pragma once

#include <span>
#include <vector>

#include "multiagent/mapf/dice.hpp"
#include "multiagent/mapf/distances.hpp"
#include "multiagent/mapf/placing_search.hpp"

namespace gridpath::crowds {

/// One tick of priority inheritance with backtracking (Okumura et al., 2022): each agent takes its
/// best step, and has the one that stands there move first. Two that meet in a corridor back out to
/// a fork together (Okumura, 2023).
class Pibt {
 public:
  Pibt(const Instance& instance, const Distances& distances, Dice& dice);

  /// `advice` is empty, or has each agent's first choice. Returns no moves if the orders allow
  /// none.
  std::span<const Node> step(std::span<const Node> now, std::span<const Agent> ranking,
                             std::span<const Order> orders, std::span<const Node> advice);

 private:
  struct Choices {
    std::array<Node, 5> nodes;
    std::size_t count;
  };
  /// What lies beyond a node, for one who comes from a neighbour.
  struct Exits {
    int count = 0;
    Node last = no_node;
  };

  [[nodiscard]] bool obey(Order order);
  [[nodiscard]] bool decide(Agent agent, Agent pusher);
  void claim(Agent agent, Node node);
  [[nodiscard]] Choices choices_of(Agent agent, Agent pusher);
  [[nodiscard]] int hindrance_of(Agent agent, Node node, Agent pusher) const;
  [[nodiscard]] Agent partner_for_swap(Agent agent, Node ahead) const;
  [[nodiscard]] bool must_swap(Agent pusher, Agent pushed, Node behind, Node front) const;
  [[nodiscard]] bool has_fork(Node behind, Node front) const;
  [[nodiscard]] Exits exits_of(Node behind, Node front) const;

  const Instance* instance_;
  const Distances* distances_;
  Dice* dice_;
  std::span<const Node> now_;
  std::span<const Node> advice_;
  std::vector<Node> next_;
  /// By node.
  std::vector<Agent> standing_;
  std::vector<Agent> claims_;
};

}  // namespace gridpath::crowds
