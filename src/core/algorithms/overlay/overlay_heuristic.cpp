// This is Reverse Resumable A* (Silver, 2005) on the overlay. It searches from the goals towards
// the start, and crosses each tile by its matrix. The costs that it finds for border cells are a
// little below the true ones, so they lead the exact search along little more than the path itself.

#include "algorithms/overlay/overlay_heuristic.hpp"

#include <bit>

#include "support/platform.hpp"
#include "tiles/tile_search.hpp"
#include "tiles/tile_sweep.hpp"

namespace gridpath {
namespace {

/// The search runs this far past the start's cost, since that is a little too low.
constexpr double cost_margin = 1.003;
/// The matrices' costs are rounded down. The whole octile estimate would exceed them on open
/// ground, and tiles would then be crossed too early, and again later.
constexpr double estimate_share = 0.995;
/// Crossing a tile by its matrix takes about as long as this many expansions of A*.
constexpr std::uint64_t expansions_for_crossing = 3;

class OverlayHeuristic final : public TileHeuristic {
 public:
  explicit OverlayHeuristic(const Overlay& overlay)
      : overlay_(&overlay), tiles_(overlay.graph(), Flow::to), from_start_(overlay.graph()) {}

  void begin(Point start, std::span<const Point> goals) override {
    to_start_ = octile_estimate(overlay_->graph(), start);
    to_start_.per_longer *= estimate_share;
    to_start_.per_shorter *= estimate_share;
    const MoveGraph& graph = overlay_->graph();
    is_octile_ = graph.lattice().is_flat_square() && !graph.has_extra_steps();
    if (!is_octile_) {
      from_start_.aim({tightest_heuristic(graph.connectivity()), estimate_share}, Flow::from,
                      goals.front(), std::array{start});
    }
    start_tile_ = tiles_.tiling().tile_of(start);
    start_cost_ = wall;
    least_key_ = 0;
    tiles_.clear();
    for (const Point goal : goals) {
      tiles_.add_source(goal);
    }
  }

  std::uint64_t refine(double key) override {
    if (least_key_ >= std::max(key, start_cost_ * cost_margin)) {
      return 0;
    }
    TileQueue& queue = tiles_.queue();
    const Point tile = queue.pop();
    const TileQueue::State& state = queue.state_of(tile);
    BorderCosts border;
    std::uint64_t expansions = expansions_for_crossing;
    // A matrix has no costs for the ends of extra steps.
    const bool is_swept = state.is_seeded || tile == start_tile_ || tiles_.has_extra_steps(tile);
    if (is_swept) {
      expansions = expansions_for(tiles_.sweep(tile, border));
      start_cost_ = tiles_.cost_of(to_start_.goal);
    } else {
      cross_tile(overlay_->matrix_of(tile), overlay_->unit_of(tile), queue.border_of(tile),
                 state.lowered, border);
    }
    BorderCosts estimates;
    estimate_to_start(tile, estimates);
    queue.offer(tile, border, estimates,
                [this](Point next, std::uint64_t places) { prefetch_rows(next, places); });
    expansions += is_swept && !is_octile_ ? tiles_.take_extra_steps(tile, from_start_) : 0;
    least_key_ = queue.least_key();
    return expansions;
  }

  [[nodiscard]] bool is_cut_off() const override {
    return start_cost_ == wall && least_key_ == wall;
  }

  /// A cell's cost may yet be lowered, but only by a path through an open tile. Such a path, with
  /// the estimate from the cell to the start, costs at least the least key.
  void raise(Point tile, BorderCosts& estimates) override {
    BorderCosts to_start;
    estimate_to_start(tile, to_start);
    const BorderView known = tiles_.queue().border_of(tile);
    for (const Direction side : straight_directions) {
      for (int cell = 0; cell < tile_side; ++cell) {
        const double bound = std::min((*known[side])[cell], least_key_ - to_start[side][cell]);
        estimates[side][cell] = std::max(estimates[side][cell], bound);
      }
    }
  }

 private:
  void estimate_to_start(Point tile, BorderCosts& estimates) const {
    is_octile_ ? write_estimates(to_start_, Tiling::corner_of(tile), estimates)
               : write_estimates(from_start_, tiles_.tiling().cells_of(tile), estimates);
  }

  void prefetch_rows(Point tile, std::uint64_t places) const {
    for (const TileMatrix& matrix = overlay_->matrix_of(tile); places != 0; places &= places - 1) {
      const SmallCost* const row = matrix[std::countr_zero(places)].data();
      prefetch_for_later(row);
      prefetch_for_later(row + (border_size / 2));
    }
  }

  const Overlay* overlay_;
  TileSearch tiles_;
  OctileEstimate to_start_;
  /// This replaces the estimates of `to_start_` unless `is_octile_`.
  GoalEstimate from_start_;
  bool is_octile_ = true;
  Point start_tile_;
  /// This is the least cost found so far from the start to a goal.
  double start_cost_ = wall;
  double least_key_ = 0;
};

}  // namespace

std::unique_ptr<TileHeuristic> make_overlay_heuristic(const Overlay& overlay) {
  return std::make_unique<OverlayHeuristic>(overlay);
}

}  // namespace gridpath
