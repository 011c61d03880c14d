#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "multiagent/common/reservation_table.hpp"

namespace gridpath::multiagent {

/// LNS, large neighbourhood search (MAPF-LNS: Li et al., 2021), makes collision-free paths cheaper.
/// It removes the paths of a few agents, the neighbourhood, and plans them again one after another.
/// `AgentLns` and `UnitLns` choose the neighbourhoods and run the searches.
template <class Layout, class Cost>
class Lns {
 public:
  virtual ~Lns() = default;

 protected:
  using Path = typename ReservationTable<Layout>::Path;

  explicit Lns(Layout layout) : table(layout) {}

  /// Returns what the agent's path would cost if there were no other agents.
  [[nodiscard]] virtual Cost lower_bound(Agent agent) = 0;
  [[nodiscard]] virtual Cost cost_of(Agent agent, const Path& path) const = 0;
  /// Writes a path for the agent `neighbourhood[index]` that costs at most `slack` more than it
  /// would without other agents. Returns false if it finds none.
  [[nodiscard]] virtual bool find_path(std::size_t index, Cost slack, Path& path) = 0;
  /// Adopts the replanned agents' new paths, which are already in the reservation table, and
  /// returns true. An override may instead restore the old paths' reservations and return false.
  virtual bool accept() {
    for (std::size_t index = 0; index < neighbourhood.size(); ++index) {
      paths[neighbourhood[index]].swap(new_paths[index]);
    }
    return true;
  }

  /// Plans the agents again in the given order, and keeps the new paths unless they cost more in
  /// all. Returns the cost saved.
  Cost replan(std::span<const Agent> agents) {
    neighbourhood = agents;
    Cost slack = 0;
    for (const Agent agent : agents) {
      slack += delay_of(agent, paths[agent]);
      table.cancel(agent, paths[agent]);
    }
    new_paths.resize(std::max(new_paths.size(), agents.size()));
    for (std::size_t index = 0; index < agents.size(); ++index) {
      if (!find_path(index, slack, new_paths[index])) {
        cancel_new_paths(index);
        reserve_neighbourhood(false);
        return 0;
      }
      slack -= delay_of(agents[index], new_paths[index]);
      table.reserve(agents[index], new_paths[index]);
    }
    return accept() ? slack : 0;
  }

  [[nodiscard]] Cost delay_of(Agent agent, const Path& path) {
    return cost_of(agent, path) - lower_bound(agent);
  }

  void cancel_new_paths(std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
      table.cancel(neighbourhood[index], new_paths[index]);
    }
  }

  void reserve_neighbourhood(bool takes_new_paths) {
    for (std::size_t index = 0; index < neighbourhood.size(); ++index) {
      const Agent agent = neighbourhood[index];
      table.reserve(agent, takes_new_paths ? new_paths[index] : paths[agent]);
    }
  }

  std::vector<Path> paths;
  ReservationTable<Layout> table;
  std::span<const Agent> neighbourhood;
  std::vector<Path> new_paths;
};

}  // namespace gridpath::multiagent
