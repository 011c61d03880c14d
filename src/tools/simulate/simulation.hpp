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
  /// The name chooses the planner, as in `CrowdSettings`.
  std::string name = "reserve";
  /// The budget is the number of expansions for each tick, for all units together.
  std::uint64_t budget = Crowd::no_budget;
  std::uint64_t seed = 1;
  /// Until this time on the steady clock `reserve` improves its plans. Afterwards none are made.
  std::optional<Nanoseconds> deadline;
  /// With 0 threads, the planner uses one for each core.
  std::size_t threads = 0;
  Spelling spell = spell_as_member;
};

struct SimulationSettings {
  PlannerSettings planner;
  int most_ticks = 10'000;
  /// True if the run records plans, statuses and door changes, which only a replay needs.
  bool keeps_plans = false;
  /// This is also polled within a tick, which is then dropped. Once true, it must stay true.
  std::function<bool()> should_stop = [] { return false; };
};

/// Steps a `Crowd` until all units have settled and no one-off event remains, or until it stalls,
/// reaches the last tick or is told to stop. The world must have passed `require_playable`.
[[nodiscard]] WorldRun simulate(const World& world, const SimulationSettings& settings);

/// Throws the `Error` that `simulate` would for an unknown planner or an unsuitable algorithm.
void require_planner(const PlannerSettings& planner, const World& world);

}  // namespace gridpath
