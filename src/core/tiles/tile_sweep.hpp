#pragma once

#include "grid/move_graph.hpp"
#include "tiles/tiling.hpp"

namespace gridpath {

/// Describes one visit to a tile, which makes its costs as low as steps inside the tile allow.
struct TileVisit {
  const MoveGraph* graph;
  /// Under `Flow::to` the costs are those of paths that lead to the sources.
  Flow flow;
  Point corner;
  /// These are the best costs known on the tile's sides, which its neighbours may have lowered.
  BorderView known;
  /// A bit is set for each border place whose cost has been lowered since the last visit.
  std::uint64_t lowered;
  /// True if the caller has lowered costs in the tile itself, as when it has put a source there.
  bool is_seeded;
};

/// Lowers `costs` until no step inside the tile can lower any further, and copies the costs of the
/// tile's sides to `border`. Returns the number of sweeps that this took.
int sweep_tile(const TileVisit& visit, TileCosts& costs, BorderCosts& border);

/// Returns how many cells have a cost in the rectangle of this size at the tile's top left.
[[nodiscard]] std::uint32_t count_reached(const TileCosts& costs, Extent size);

/// Returns how many expansions a visit to a tile counts as. A sweep takes about as long as A* needs
/// to expand a cell or two, and reading the tile as long as four sweeps.
[[nodiscard]] constexpr std::uint64_t expansions_for(int sweeps) { return 4 + sweeps; }

}  // namespace gridpath
