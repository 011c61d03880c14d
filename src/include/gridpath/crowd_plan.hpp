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

struct Journey {
  Point start;
  Point goal;
};

// NOLINTBEGIN(readability-redundant-member-init): lets a caller omit them without a warning.
struct CrowdOptions {
  /// In seconds, set-up included. Without one, effort is counted in expansions on one thread, and a
  /// seed gives the same plan on every machine.
  std::optional<double> time_limit{};
  std::uint64_t seed = 1;
  Workers workers{};
  /// Asked now and then, on the calling thread. True ends the work with the best plan so far.
  std::function<bool()> should_stop{};
};
// NOLINTEND(readability-redundant-member-init)

struct CrowdPlan {
  /// `found`; `no_path` if it is proved that there is none; or `gave_up` once the effort is spent.
  Status status = Status::gave_up;
  /// Each unit's cell at each tick, up to the one from which it stays on its goal.
  std::vector<std::vector<Point>> paths;
  /// Of those ticks: their sum, what that would be if each unit were alone, and the largest.
  std::uint64_t sum_of_costs = 0;
  std::uint64_t lower_bound = 0;
  std::size_t makespan = 0;
  std::int64_t first_solution_ns = 0;
  std::uint64_t expanded = 0;
};

/// The most units times free cells that `plan_crowd` takes. It needs a byte for each.
inline constexpr double most_crowd_bytes = 1.5e9;

/// Takes all units to their goals at once, for as small a sum of costs as it can find. In a tick
/// each waits or takes one of 4 moves, and no two share a cell or swap. Throws an `Error` for a map
/// with terrain costs, and for starts that are blocked or shared.
[[nodiscard]] CrowdPlan plan_crowd(const GridView& map, std::span<const Journey> journeys,
                                   const CrowdOptions& options = {});

}  // namespace gridpath
