#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grid/point.hpp"
#include "gridpath/crowd.hpp"

namespace gridpath {

enum class UnitOutcome : std::uint8_t {
  arrived,
  caught,
  idle,
  stuck,
  timed_out,
  interrupted,
  underway
};

constexpr auto names_of(UnitOutcome) {
  return std::to_array<std::string_view>(
      {"arrived", "caught", "idle", "stuck", "timed_out", "interrupted", "underway"});
}

[[nodiscard]] constexpr bool is_failure(UnitOutcome outcome) {
  return outcome == UnitOutcome::stuck || outcome == UnitOutcome::timed_out ||
         outcome == UnitOutcome::interrupted;
}

/// These are the cells that a unit planned to be on, one for each tick from `tick` on.
struct PlanAtTick {
  int tick = 0;
  std::vector<Point> cells;
};

struct StatusAtTick {
  int tick = 0;
  UnitStatus status = UnitStatus::idle;
};

struct UnitRun {
  UnitOutcome outcome = UnitOutcome::idle;
  /// This says why the unit did not arrive. It is set if the unit is stuck or has timed out.
  std::optional<std::string> reason;
  double cost = 0;
  std::size_t waits = 0;
  std::size_t replans = 0;
  std::size_t tasks_done = 0;
  /// The path holds the unit's cell at each tick.
  std::vector<Point> path;
  /// These two record each change of the unit's route and status, if the run has `keeps_plans` set.
  std::vector<PlanAtTick> plans;
  std::vector<StatusAtTick> statuses;
  /// In a lifelong run with `keeps_plans`, this records each later goal and the tick that it was
  /// given.
  std::vector<std::pair<int, Point>> goals;
};

struct DoorChange {
  int tick = 0;
  Point cell;
  bool is_closed = false;
};

struct WorldRun {
  int ticks = 0;
  bool is_interrupted = false;
  double sum_of_costs = 0;
  double lower_bound = 0;
  /// The makespan is the last tick at which a unit moved.
  int makespan = 0;
  /// This is the steady clock's time, in nanoseconds, when every unit first had a route.
  std::optional<std::int64_t> first_solution_at;
  std::uint64_t expanded = 0;
  std::uint64_t max_tick_expanded = 0;
  std::vector<UnitRun> units;
  /// This lists each opening and closing of a cell, if the run has `keeps_plans` set.
  std::vector<DoorChange> door_changes;
  bool is_lifelong = false;
  /// These are the times of all ticks and of the longest, with the orders given before each.
  std::int64_t all_ticks_ns = 0;
  std::int64_t worst_tick_ns = 0;

  [[nodiscard]] std::size_t tasks_done() const {
    std::size_t done = 0;
    for (const UnitRun& unit : units) {
      done += unit.tasks_done;
    }
    return done;
  }
  [[nodiscard]] double throughput() const {
    return static_cast<double>(tasks_done()) / std::max(ticks, 1);
  }
  [[nodiscard]] std::int64_t mean_tick_ns() const { return all_ticks_ns / std::max(ticks, 1); }
};

}  // namespace gridpath
