#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/direction.hpp"
#include "grid/extent.hpp"
#include "gridpath/crowd.hpp"
#include "multiagent/crowd/state/archive.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

/// This counts the units' routes on each step and through each cell, and prices a step by them. A
/// step against other routes is dear, so corridors become one-way, and so is a step into a busy
/// cell. This is traffic flow optimisation (Chen et al., 2024).
class RouteFlows {
 public:
  explicit RouteFlows(Extent extent)
      : extent_(extent), cells_(PageArray<Cell>::sparse(extent.cell_count())) {}

  /// Counts these cells, the last one first, as the unit's route in place of the one before.
  void count(UnitId unit, std::span<const PackedPoint> last_first);

  /// Returns by what factor other routes raise the cost of the step in `direction` into a cell.
  [[nodiscard]] double factor(CellIndex into, Direction direction) const {
    // Meeting one unit head on is rated as this many steps. The weights were tuned on warehouses,
    // rooms and game maps, on which throughput hardly changes if any is halved or doubled.
    constexpr double against = 12;
    const Cell& cell = cells_[into];
    const double crowding = share_ * cell.visits;
    return 1 + (against * share_ * cell.leaving[opposite(direction)]) +
           (crowding * (1 + (crowding / 2)));
  }

  void archive(Archive& archive);

 private:
  struct Cell {
    std::array<std::uint16_t, 8> leaving;
    std::int32_t visits;
  };

  void add_step(Point from, Point to, int count);

  Extent extent_;
  PageArray<Cell> cells_;
  std::vector<std::vector<PackedPoint>> counted_;
  std::int64_t routes_ = 0;
  std::int64_t steps_ = 0;
  /// This is 1 over the mean length of a route: the chance that a unit is on one given cell of its
  /// route. It makes the same weights suit maps of all sizes.
  double share_ = 0;
};

}  // namespace gridpath::multiagent
