#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridpath/crowd.hpp"
#include "simulate/run.hpp"
#include "simulate/run_checker.hpp"
#include "simulate/solo_search.hpp"

namespace gridpath {

[[nodiscard]] constexpr bool has_settled(UnitStatus status) {
  return status == UnitStatus::idle || status == UnitStatus::arrived ||
         status == UnitStatus::caught;
}

struct FinalState {
  const World* world = nullptr;
  const Grid* map = nullptr;
  std::span<const std::optional<Point>> goals;
  std::span<const UnitState> units;
  bool has_stalled = false;
  bool ran_out_of_time = false;
  /// This is the status of the joint plan for all units, if one was attempted.
  std::optional<Status> planned;
};

/// Sets each unit's outcome in `run`, and the reason if the unit is stuck or has timed out.
void set_outcomes(const FinalState& last, SoloSearch& solo, WorldRun& run);

/// Fills in the run's costs and makespan, and a lower bound: the cost if each unit moved alone.
void add_up_costs(const World& world, SoloSearch& solo, WorldRun& run);

struct JudgedSolution {
  Fault fault;
  /// This holds the solution's paths, and also its costs and makespan if it is valid.
  WorldRun run;
};

/// Checks a MAPF solution. `paths` has each agent's cell at each tick, and must end on the goals
/// unless the world is lifelong.
[[nodiscard]] JudgedSolution judge_solution(const World& world,
                                            std::vector<std::vector<Point>> paths);

}  // namespace gridpath
