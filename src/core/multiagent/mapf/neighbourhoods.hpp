#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "multiagent/common/reservation_table.hpp"
#include "multiagent/mapf/instance.hpp"
#include "support/random.hpp"

namespace gridpath::multiagent {

/// This is the layout of a `ReservationTable` for agents that each cover one node.
struct NodeLayout {
  using Place = Node;
  using Entry = Reservation;
  template <class Value>
  struct Table : std::vector<Value> {
    using std::vector<Value>::vector;
    Value& edit(Node node) { return (*this)[node]; }
  };

  /// This is the number of nodes.
  std::size_t extent;

  static void cover(Reservation stay, const NodePath& path, auto visit) {
    visit(path[stay.first], stay);
  }
};

/// This picks the sets of agents that LNS replans together: a delayed agent and some that it meets.
/// Of its several ways to pick them, it favours those that have saved the most cost for their work.
class Neighbourhoods {
 public:
  Neighbourhoods(const Instance& instance, const DistanceTables& steps,
                 const std::vector<NodePath>& paths, const ReservationTable<NodeLayout>& table,
                 SplitMix64& random)
      : instance_(&instance), steps_(&steps), paths_(&paths), table_(&table), random_(&random) {}

  /// Picks agents to replan together, in planning order, or none if all have shortest paths.
  std::span<const Agent> pick();
  /// Records the cost saved and the work taken by replanning the agents of the last `pick`.
  void note_outcome(int ticks_gained, std::uint64_t work);

  [[nodiscard]] int delay_of(Agent agent) const {
    return static_cast<int>((*paths_)[agent].size()) - 1 - steps_->from_start(agent);
  }

 private:
  enum class Selection : std::uint8_t { in_its_way, over_its_goal, where_it_waits };
  struct NeighbourhoodKind {
    Selection others;
    std::size_t size;
    /// These are decaying sums of the cost saved and the work taken by this way of picking agents.
    double gain = 1;
    double work = 1;
  };

  [[nodiscard]] Agent any_delayed_agent();
  [[nodiscard]] NeighbourhoodKind& any_tactic();
  void add(Agent agent);
  void add_over_goal(Agent agent, int first_tick);
  void add_in_way(Agent agent);
  void add_near_wait(Agent agent);

  const Instance* instance_;
  const DistanceTables* steps_;
  const std::vector<NodePath>* paths_;
  const ReservationTable<NodeLayout>* table_;
  SplitMix64* random_;
  std::array<NeighbourhoodKind, 9> tactics_{{{Selection::in_its_way, 1},
                                             {Selection::in_its_way, 2},
                                             {Selection::in_its_way, 4},
                                             {Selection::in_its_way, 8},
                                             {Selection::over_its_goal, 2},
                                             {Selection::over_its_goal, 4},
                                             {Selection::where_it_waits, 2},
                                             {Selection::where_it_waits, 4},
                                             {Selection::where_it_waits, 8}}};
  NeighbourhoodKind* tactic_ = nullptr;
  std::vector<Agent> members_;
};

}  // namespace gridpath::multiagent
