#pragma once

#include <cstdint>

#include "grid/move_graph.hpp"
#include "tiles/tiling.hpp"

namespace gridpath {

/// Gives the cost of the cheapest path to a goal that any map could have.
struct OctileEstimate {
  Point goal;
  /// The estimate is a weighted sum of the longer and the shorter side of the offset to the goal.
  double per_longer = 0;
  double per_shorter = 0;

  [[nodiscard]] double across(Point offset) const {
    return (per_longer * longer_side(offset)) + (per_shorter * shorter_side(offset));
  }
};

/// Estimates for tiles are too high by one part in 10^12, which outweighs rounding,
/// so that of tiles on equally cheap paths the one nearest the goal comes first.
inline constexpr double tie_breaking_weight = 1 + 0x1p-40;

/// Returns the estimate for a graph on flat squares that has no portals.
[[nodiscard]] inline OctileEstimate octile_estimate(const MoveGraph& graph, Point goal) {
  const double straight = graph.cheapest_cost() * tie_breaking_weight;
  return {goal, straight,
          graph.has_diagonals() ? straight * (graph.length_of(north_east) - 1) : straight};
}

/// Writes the estimate for each border cell of the tile whose top left cell is `corner`.
void write_estimates(const OctileEstimate& estimate, Point corner, BorderCosts& estimates);

/// Says what `lower_border` has changed on a tile's sides.
struct LoweredBorder {
  /// For each side, a bit is set for each cell whose cost has been lowered.
  std::array<std::uint16_t, 4> cells;
  /// For each side, this is the least sum of a lowered cost and its estimate.
  std::array<double, 4> keys;
};

/// Writes to `updated` the less of each `known` cost and the one `offered`, and says what changed.
LoweredBorder lower_border(const BorderView& known, const BorderCosts& offered,
                           const BorderCosts& estimates, const std::array<SideCosts*, 4>& updated);

}  // namespace gridpath
