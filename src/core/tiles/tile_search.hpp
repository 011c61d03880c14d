#pragma once

#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "search/extra_arrivals.hpp"
#include "search/goal_estimate.hpp"
#include "tiles/tile_queue.hpp"

namespace gridpath {

/// Holds a search over tiles for one query: its open list, and the costs of all cells in the tiles
/// that it has swept. Its user decides which estimates order the tiles, and when to stop.
class TileSearch {
 public:
  /// Under `Flow::to` the search runs against the steps, and finds the costs to its sources.
  TileSearch(const MoveGraph& graph, Flow flow);

  [[nodiscard]] TileQueue& queue() { return queue_; }
  [[nodiscard]] const TileQueue& queue() const { return queue_; }
  [[nodiscard]] const Tiling& tiling() const { return queue_.tiling(); }

  void clear();
  /// Gives an open cell the cost 0. All sources must be added before the first sweep.
  void add_source(Point cell);

  /// Sweeps a tile that has just left the queue, and writes the costs of its sides to `border`.
  /// Returns the number of sweeps.
  int sweep(Point tile, BorderCosts& border);

  /// True if an extra step may leave or enter a cell of the tile.
  [[nodiscard]] bool has_extra_steps(Point tile) const;
  /// Takes the extra steps from a tile that has just been swept, and opens the tiles to which they
  /// bring lower costs. Returns how many expansions that counts as.
  std::uint64_t take_extra_steps(Point tile, const GoalEstimate& estimate);

  /// Returns the costs of a tile that has been swept or holds a source, and otherwise null.
  [[nodiscard]] const TileCosts* costs_of(Point tile) const;
  /// Returns the cheapest cost that any sweep has found for the cell, or `wall`.
  [[nodiscard]] double cost_of(Point cell) const;

  /// Fills the empty `turns` with the turning points of the path from a source to `end`, which must
  /// have a cost, or with its cells if the graph is not regular. It needs `Flow::from`.
  void trace_back(Point end, Path& turns) const;

 private:
  TileCosts& make_costs(Point tile);
  [[nodiscard]] Direction toward_cheapest(Point at) const;

  const MoveGraph* graph_;
  Flow flow_;
  TileQueue queue_;
  /// A tile's `note` is 1 more than its position here. Each search fills this from the front, so
  /// that the memory is likely to be in the processor's cache.
  PageArray<TileCosts> costs_;
  std::uint32_t used_ = 0;
  ExtraArrivals extra_arrivals_;
  /// These cells have an entry in `extra_arrivals_`.
  std::vector<CellIndex> arrived_;
};

/// Writes the estimate for each border cell of the tile. Cells outside the map get some other's.
void write_estimates(const GoalEstimate& estimate, Area tile, BorderCosts& estimates);

}  // namespace gridpath
