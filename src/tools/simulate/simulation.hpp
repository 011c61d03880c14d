#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "gridpath/crowd.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"
#include "support/clock.hpp"

namespace gridpath {

struct PlannerSettings {
  /// This names the multi-agent planner, as in `CrowdSettings`.
  std::string name = "reserve";
  /// The budget is the number of expansions for each tick, for all units together.
  std::uint64_t budget = Crowd::no_budget;
  std::uint64_t seed = 1;
  /// The "reserve" planner improves its plans until this steady-clock time, and makes none later.
  std::optional<Nanoseconds> deadline;
  /// With 0 threads, the planner uses one for each core.
  std::size_t threads = 0;
  Spelling spell = spell_as_member;
};

struct SimulationSettings {
  PlannerSettings planner;
  int most_ticks = 10'000;
  /// True if the run records routes, statuses and cell changes, which only an animation needs.
  bool keeps_plans = false;
  /// The run ends, dropping any half-done tick, when this returns true. It must then stay true.
  std::function<bool()> should_stop = [] { return false; };
};

/// Moves the units until each has arrived, is idle or has no path, and no one-off event remains, or
/// until they stall, run out of ticks or are stopped. A lifelong run uses all its ticks. The world
/// must pass `require_playable`.
[[nodiscard]] WorldRun simulate(const World& world, const SimulationSettings& settings);

/// Throws the `Error` that `simulate` would for an unknown planner or an unsuitable algorithm.
void require_planner(const PlannerSettings& planner, const World& world);

}  // namespace gridpath
