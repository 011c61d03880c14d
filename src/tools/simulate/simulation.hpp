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
  /// As in `CrowdSettings`.
  std::string name = "reserve";
  /// Expansions a tick.
  std::uint64_t budget = Crowd::no_budget;
  std::uint64_t seed = 1;
  /// On the steady clock. Until then `reserve` improves its plans, and after that nothing is
  /// planned.
  std::optional<Nanoseconds> deadline;
  /// 0 is one for each core.
  std::size_t threads = 0;
  Spelling spell = spell_as_member;
};

struct SimulationSettings {
  PlannerSettings planner;
  int most_ticks = 10'000;
  /// And the changes of doors, which only a replay needs too.
  bool keeps_plans = false;
  /// Heard in the middle of a tick as well, which is then dropped. Once it has said so, it must
  /// keep saying so.
  std::function<bool()> should_stop = [] { return false; };
};

/// Steps a `Crowd` until all units have settled and no one-off event remains, until they get
/// nowhere, until the last tick, or until it is told to stop. The world must be playable.
[[nodiscard]] WorldRun simulate(const World& world, const SimulationSettings& settings);

/// Throws the `Error` that `simulate` would for an unknown planner, or an algorithm that cannot
/// serve in this world.
void require_planner(const PlannerSettings& planner, const World& world);

}  // namespace gridpath
