#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/maps.hpp"
#include "gridpath/preparation.hpp"

namespace gridpath {

/// This holds the start and the goal of one unit.
struct Journey {
  Point start;
  Point goal;
};

// NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
/// These options limit the effort of `plan_crowd` and `Crowd::plan_ahead`.
struct CrowdOptions {
  /// The time limit is in seconds, and includes the set-up. Without one, effort is counted in
  /// expansions on one thread, and a seed gives the same plan on every machine.
  std::optional<double> time_limit{};
  /// The seed decides the planner's random choices.
  std::uint64_t seed = 1;
  /// The planner uses these threads if it has a time limit.
  Workers workers{};
  /// The calling thread calls this now and then. If it returns true, the planner stops with its
  /// best plan so far.
  std::function<bool()> should_stop{};
};
// NOLINTEND(readability-redundant-member-init)

/// This is the result of `plan_crowd`. A unit's cost is the tick from which it stays on its goal.
struct CrowdPlan {
  /// The status is `found`, `no_path` if it is proved that no plan exists, or `gave_up`.
  Status status = Status::gave_up;
  /// This holds each unit's cell at each tick, up to the tick from which it stays on its goal.
  std::vector<std::vector<Point>> paths;
  /// This is the sum over all units of the tick from which each stays on its goal.
  std::uint64_t sum_of_costs = 0;
  /// This is what the sum of costs would be if each unit were alone on the map.
  std::uint64_t lower_bound = 0;
  /// This is the tick from which all units stay on their goals.
  std::size_t makespan = 0;
  /// The first complete plan was found after this many nanoseconds.
  std::int64_t first_solution_ns = 0;
  /// This counts the nodes that the planning expanded.
  std::uint64_t expanded = 0;
};

/// `plan_crowd` refuses a problem that needs more bytes than this, at one per unit and free cell.
inline constexpr double most_crowd_bytes = 1.5e9;

/// Solves multi-agent pathfinding (MAPF): plans paths that take all units to their goals, with as
/// small a sum of costs as it can find. In a tick each unit waits or takes one of 4 moves, and no
/// two share a cell or swap. A goal that is blocked or shared gives `Status::no_path`.
///
/// Throws an `Error` if the map has terrain costs, a cell is outside the map, a start is blocked or
/// shared, or the problem exceeds `most_crowd_bytes`.
[[nodiscard]] CrowdPlan plan_crowd(const GridView& map, std::span<const Journey> journeys,
                                   const CrowdOptions& options = {});

}  // namespace gridpath
