#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grid/point.hpp"
#include "gridpath/crowd.hpp"

namespace gridpath {

enum class Fate : std::uint8_t { arrived, caught, idle, stuck, timed_out, interrupted };

constexpr auto names_of(Fate) {
  return std::to_array<std::string_view>(
      {"arrived", "caught", "idle", "stuck", "timed_out", "interrupted"});
}

[[nodiscard]] constexpr bool is_failure(Fate fate) {
  return fate == Fate::stuck || fate == Fate::timed_out || fate == Fate::interrupted;
}

/// Where a unit meant to be from some tick on.
struct PlanAtTick {
  int tick = 0;
  std::vector<Point> cells;
};

/// A unit's status from some tick on.
struct StatusAtTick {
  int tick = 0;
  UnitStatus status = UnitStatus::idle;
};

struct UnitRun {
  Fate fate = Fate::idle;
  /// For a unit that is stuck or has timed out.
  std::optional<std::string> reason;
  double cost = 0;
  std::size_t waits = 0;
  std::size_t replans = 0;
  /// Its cell at each tick.
  std::vector<Point> path;
  /// Each plan that differed from the one before, if they were to be kept.
  std::vector<PlanAtTick> plans;
  /// Each change of its status, if plans were to be kept.
  std::vector<StatusAtTick> statuses;
};

struct DoorChange {
  int tick = 0;
  Point cell;
  bool is_closed = false;
};

/// What happened in a world.
struct WorldRun {
  int ticks = 0;
  bool is_interrupted = false;
  double sum_of_costs = 0;
  double lower_bound = 0;
  /// The last tick at which a unit moved.
  int makespan = 0;
  /// On the steady clock.
  std::optional<std::int64_t> first_solution_at;
  std::uint64_t expanded = 0;
  std::uint64_t max_tick_expanded = 0;
  std::vector<UnitRun> units;
  /// If plans were to be kept.
  std::vector<DoorChange> door_changes;
};

}  // namespace gridpath
