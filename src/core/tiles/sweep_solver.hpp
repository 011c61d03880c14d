#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "search/online_index.hpp"
#include "search/solver.hpp"
#include "tiles/tiling.hpp"

namespace gridpath {

/// Gives a search over tiles lower bounds on the cost to its goals, which are tighter than the
/// straight line but take work to find.
class TileHeuristic {
 public:
  virtual ~TileHeuristic() = default;

  /// Begins a query. The goals are open cells, and there is at least one.
  virtual void begin(Point start, std::span<const Point> goals) = 0;
  /// Does a little of the work that is due before a tile with this key is swept, and returns how
  /// many expansions that counts as. Returns 0 if no work is due.
  virtual std::uint64_t refine(double key) = 0;
  /// True if `refine` has found that no goal can be reached.
  [[nodiscard]] virtual bool is_cut_off() const = 0;
  /// Raises the estimates for the tile's border cells to this heuristic's bounds.
  virtual void raise(Point tile, BorderCosts& estimates) = 0;
};

/// Returns a solver that sweeps tiles in the order of A*. `heuristic` may be null.
[[nodiscard]] std::unique_ptr<Solver> make_sweep_solver(
    const OnlineIndex& index, std::unique_ptr<TileHeuristic> heuristic = nullptr);

}  // namespace gridpath
