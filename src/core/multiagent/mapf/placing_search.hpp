#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"
#include "multiagent/mapf/dice.hpp"
#include "multiagent/mapf/roads.hpp"

namespace gridpath::crowds {

/// A move that is settled before the others are chosen.
struct Order {
  Agent agent;
  Node to;
};

/// Moves all agents by one tick.
class Mover {
 public:
  virtual ~Mover() = default;

  /// Valid until the next call.
  [[nodiscard]] virtual std::span<const Node> around(Agent agent, Node node) = 0;
  /// No nodes if the orders allow no move.
  [[nodiscard]] virtual std::span<const Node> step(std::span<const Node> now,
                                                   std::span<const Agent> ranking,
                                                   std::span<const Order> orders) = 0;
};

/// LaCAM (Okumura, 2023): depth first through the placings of all agents. A mover gives a placing's
/// first successor, and later ones under ever more orders, so that in the end all are tried. It
/// keeps its memory from one search to the next.
class PlacingSearch {
 public:
  /// An agent whose goal is `no_node` may end anywhere. `ranking` is the order of the first choice.
  void start(std::span<const Node> starts, std::span<const Node> goals,
             std::span<const Agent> ranking, Dice& dice);
  /// Tries one successor. `no_path` means that every placing that can be reached was tried.
  [[nodiscard]] Status advance(Mover& mover, Dice& dice);

  [[nodiscard]] std::size_t bytes() const {
    return placings_.size() * ((std::size_t{8} * goals_.size()) + 128);
  }

  /// After `found`: the placings from the last back to the first, by the fewest of the steps that
  /// are known, which leaves out the search's detours.
  [[nodiscard]] std::span<const std::uint32_t> way_back();
  [[nodiscard]] std::span<const Node> nodes_of(std::uint32_t placing) const {
    return std::span(nodes_).subspan(placing * goals_.size(), goals_.size());
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Placing {
    std::uint64_t hash = 0;
    std::uint64_t salt = 0;
    /// The sets of orders are tried by their size, and within that as the digits of `count`.
    std::uint64_t count = 0;
    std::uint32_t order_count = 0;
    std::uint32_t next_in_bucket = none;
    std::uint32_t last_link = none;
    std::uint32_t parent = none;
  };
  struct Link {
    std::uint32_t to;
    std::uint32_t earlier;
  };

  [[nodiscard]] std::span<const Agent> ranking_of(std::uint32_t placing) const {
    return std::span(rankings_).subspan(placing * goals_.size(), goals_.size());
  }
  [[nodiscard]] bool is_home(Agent agent, Node node) const {
    return goals_[agent] == node || goals_[agent] == no_node;
  }
  [[nodiscard]] bool is_spent(std::uint32_t placing) const {
    return placings_[placing].order_count > goals_.size();
  }
  [[nodiscard]] bool is_solution(std::uint32_t placing) const;
  void take_orders(std::uint32_t number, Mover& mover);
  std::uint32_t find_or_add(std::span<const Node> nodes, Dice& dice);
  void file(std::uint32_t placing);
  void link(std::uint32_t from, std::uint32_t to);

  std::vector<Node> goals_;
  std::vector<Placing> placings_;
  /// A row for each placing. Agents that have been away from their goals the longest come first.
  std::vector<Node> nodes_;
  std::vector<Agent> rankings_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> stack_;
  std::vector<Agent> ranking_;
  std::vector<Order> orders_;
};

}  // namespace gridpath::crowds
