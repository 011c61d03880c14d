#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "multiagent/mapf/bookings.hpp"
#include "multiagent/mapf/dice.hpp"
#include "multiagent/mapf/distances.hpp"

namespace gridpath::crowds {

/// Picks the agents to plan again together: a late one, and some that it meets. Ways of picking
/// that have gained the most for their work are used the most.
class Neighbourhoods {
 public:
  Neighbourhoods(const Instance& instance, const Distances& steps, const std::vector<Walk>& walks,
                 const Bookings& bookings, Dice& dice)
      : instance_(&instance), steps_(&steps), walks_(&walks), bookings_(&bookings), dice_(&dice) {}

  /// In the order in which to plan them. Empty if no agent is late.
  std::span<const Agent> pick();
  /// Of the last pick.
  void note_outcome(int ticks_gained, std::uint64_t work);

  [[nodiscard]] int delay_of(Agent agent) const {
    return static_cast<int>((*walks_)[agent].size()) - 1 - steps_->from_start(agent);
  }

 private:
  enum class Others : std::uint8_t { in_its_way, over_its_goal, where_it_waits };
  struct Tactic {
    Others others;
    std::size_t size;
    /// Both fade with each use.
    double gain = 1;
    double work = 1;
  };

  [[nodiscard]] Agent any_late_agent();
  [[nodiscard]] Tactic& any_tactic();
  void add(Agent agent);
  void add_over_goal(Agent agent, int first_tick);
  void add_in_way(Agent agent);
  void add_near_wait(Agent agent);

  const Instance* instance_;
  const Distances* steps_;
  const std::vector<Walk>* walks_;
  const Bookings* bookings_;
  Dice* dice_;
  std::array<Tactic, 9> tactics_{{{Others::in_its_way, 1},
                                  {Others::in_its_way, 2},
                                  {Others::in_its_way, 4},
                                  {Others::in_its_way, 8},
                                  {Others::over_its_goal, 2},
                                  {Others::over_its_goal, 4},
                                  {Others::where_it_waits, 2},
                                  {Others::where_it_waits, 4},
                                  {Others::where_it_waits, 8}}};
  Tactic* tactic_ = nullptr;
  std::vector<Agent> group_;
};

}  // namespace gridpath::crowds
