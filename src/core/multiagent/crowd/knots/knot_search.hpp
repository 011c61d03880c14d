#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "multiagent/crowd/allowance.hpp"
#include "multiagent/crowd/knots/region.hpp"
#include "multiagent/crowd/pushing.hpp"
#include "multiagent/mapf/placing_search.hpp"

namespace gridpath::world {

/// Finds joint moves that take each unit of a region as far along its route as the region goes.
/// Given the effort, it finds them or proves that there are none.
class KnotSearch final : private Guide, private crowds::Mover {
 public:
  KnotSearch(Situation& situation, const Region& region);

  /// The members must then hold still. The first chooses its aim before others who pass through.
  void start(std::span<const UnitId> members, std::uint64_t most_moves);
  [[nodiscard]] Status advance(Allowance& allowance);
  /// Whether every member that is to arrive anywhere had that as its aim.
  [[nodiscard]] bool aims_at_ends() const { return aims_at_ends_; }
  /// After `found`: gives each member its cell at each tick.
  void write_routes();

 private:
  using Node = crowds::Node;
  using Agent = crowds::Agent;
  static constexpr std::uint16_t far = 0xffff;

  [[nodiscard]] const Unit& unit_of(Agent agent) const {
    return situation_->units[members_[agent]];
  }
  [[nodiscard]] std::uint16_t steps_from(Agent agent, Point cell) const;

  [[nodiscard]] Footing footing_of(UnitId agent) const override {
    return region_->is_hopeful() ? unit_of(agent).hopeful : unit_of(agent).footing;
  }
  [[nodiscard]] Point target_of(UnitId agent) const override;
  [[nodiscard]] Point first_wish(UnitId agent) const override;
  [[nodiscard]] Wishes wishes_of(UnitId agent, bool is_pushed) const override;
  [[nodiscard]] bool leads(UnitId agent, Point from, Point to) const override;

  std::span<const Node> around(Agent agent, Node node) override;
  std::span<const Node> step(std::span<const Node> now, std::span<const Agent> ranking,
                             std::span<const crowds::Order> orders) override;
  [[nodiscard]] bool obey(crowds::Order order);

  void choose_aims();
  void choose_aim(Agent agent);
  [[nodiscard]] bool count_steps(Allowance& allowance);
  void begin_placings();

  Situation* situation_;
  const Region* region_;
  /// Of agents, which are the members' places in `members_`.
  Traffic traffic_;
  Pushing pushing_;
  crowds::PlacingSearch placings_;

  std::vector<UnitId> members_;
  std::vector<Node> aims_;
  bool aims_at_ends_ = false;
  /// For each agent, the steps from each node to its aim; and how far counting them has come.
  std::vector<std::uint16_t> steps_;
  Agent counted_ = 0;
  std::vector<Node> wave_;
  std::size_t wave_place_ = 0;

  std::uint64_t moves_left_ = 0;
  /// Joint moves since the search last began again, and after how many it does.
  std::uint64_t steps_tried_ = 0;
  std::uint64_t patience_ = 0;
  /// What is paid of the next joint move.
  std::uint64_t paid_ = 0;
  std::vector<Agent> ranking_;
  std::vector<Node> nodes_;
  std::array<Node, 8> around_{};
  /// Turns the order in which equal steps are tried.
  unsigned turn_ = 0;
};

}  // namespace gridpath::world
