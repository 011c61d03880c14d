// This is Block A* (Yap, Burch, Holte and Schaeffer, 2011), which expands a whole tile at a time.
// In place of that paper's table of all possible tiles, a tile is expanded by sweeping it.

#include "tiles/sweep_solver.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "search/goal_estimate.hpp"
#include "tiles/tile_search.hpp"
#include "tiles/tile_sweep.hpp"

namespace gridpath {
namespace {

/// No cell of a tile is more than this many columns or rows from the cell `tile_middle`.
constexpr int tile_radius = tile_side / 2;
constexpr Point tile_middle{tile_radius, tile_radius};

// A `TileHeuristic` starts from every cell of every goal. It is left out if there are more than
// this, since one of them is then likely to be near.
constexpr std::size_t most_guided_goals = 16;
constexpr std::size_t most_goal_cells = 4096;

class SweepSolver final : public Solver {
 public:
  SweepSolver(const OnlineIndex& index, std::unique_ptr<TileHeuristic> heuristic)
      : Solver(index.graph(), &index.regions(), {.partial = true, .goals = true}),
        tiles_(graph(), Flow::from),
        heuristic_(std::move(heuristic)),
        estimate_(graph()) {}

 private:
  Status check_itinerary() override { return check_goals(estimate_.goals()); }

  void begin() override {
    const Point goal = asked_goal();
    const int within = itinerary() == nullptr ? 0 : itinerary()->within;
    ends_short_ = itinerary() == nullptr && !nearest_cells().empty();
    std::span<const Point> goals = ends_short_ ? nearest_cells() : std::span(&goal, 1);
    if (itinerary() != nullptr) {
      goals = itinerary()->goals;
    }
    estimate_.aim({tightest_heuristic(graph().connectivity()), tie_breaking_weight}, Flow::to,
                  query().start, goals, within);
    is_octile_ = graph().lattice().is_flat_square() && !graph().has_extra_steps();
    has_one_goal_ = goals.size() == 1 && within == 0;
    octile_ = octile_estimate(graph(), goals.front());
    best_ = wall;
    least_key_ = 0;
    owed_ = swept_ = 0;
    tiles_.clear();
    tiles_.add_source(query().start);
    is_guided_ = heuristic_ && find_goal_cells(goals, within);
    if (is_guided_) {
      heuristic_->begin(query().start, goal_cells_);
    }
    if (path_end() == PathEnd::nearest) {
      closest_ = goal_distance(query().start);
      note_reached(query().start, query().start, 0, 0);
    }
  }

  /// Lists the goals' cells that may be reachable. Returns false if there are none, or too many.
  bool find_goal_cells(std::span<const Point> goals, int within) {
    goal_cells_.clear();
    if (goals.size() > most_guided_goals ||
        goals.size() * square_at({}, (2 * within) + 1).extent().cell_count() > most_goal_cells) {
      return false;
    }
    const auto add = [this](Point cell) {
      if (graph().open().test(cell) && regions()->may_connect(query().start, cell)) {
        goal_cells_.push_back(cell);
      }
    };
    if (graph().lattice().is_flat_square()) {
      for (const Point goal : goals) {
        for_each_point(square_at(goal, 1).grown(within, within, graph().extent()), add);
      }
    } else {
      std::ranges::for_each(estimate_.goals().cells(), add);
    }
    return !goal_cells_.empty();
  }

  /// A tile cannot be left half swept. So the work is done at once, and the expansions that it
  /// counts as are taken from the budgets of this call and the next.
  Status search(std::uint64_t budget) override {
    while (true) {
      const std::uint64_t paid = std::min(owed_, budget);
      mutable_counters().expanded += paid;
      budget -= paid;
      owed_ -= paid;
      if (owed_ == 0 && least_key_ >= best_) {
        return finish();
      }
      if (budget == 0) {
        return Status::searching;
      }
      // A partial path must make headway even if the search is stopped early, so the sweeps get at
      // least half of the work.
      const bool is_sweeps_turn =
          path_end() == PathEnd::nearest && 2 * swept_ <= counters().expanded;
      owed_ = is_guided_ && !is_sweeps_turn ? heuristic_->refine(least_key_) : 0;
      if (owed_ == 0) {
        owed_ = expand();
        swept_ += owed_;
      }
    }
  }

  Status finish() {
    if (best_ == wall || ends_short_) {
      return Status::no_path;
    }
    end_at(best_end_);
    return Status::found;
  }

  /// Sweeps the open tile with the least key, and returns how many expansions that counts as.
  std::uint64_t expand() {
    // A partial path needs the search to go on, even if no path leads to a goal.
    if (is_guided_ && path_end() == PathEnd::nearest && heuristic_->is_cut_off()) {
      is_guided_ = false;
    }
    const Point tile = tiles_.queue().pop();
    BorderCosts border;
    const int sweeps = tiles_.sweep(tile, border);
    BorderCosts estimates;
    estimate(tile, estimates);
    tiles_.queue().offer(tile, border, estimates, [](Point, std::uint64_t) {});
    const std::uint64_t for_extra_steps = tiles_.take_extra_steps(tile, estimate_);
    look_for_goals(tile);
    if (path_end() == PathEnd::nearest) {
      note_closest_cells(tile);
    }
    least_key_ = tiles_.queue().least_key();
    mutable_counters().generated = tiles_.queue().pushes();
    return expansions_for(sweeps) + for_extra_steps;
  }

  void estimate(Point tile, BorderCosts& estimates) {
    const Point corner = Tiling::corner_of(tile);
    if (!is_octile_) {
      write_estimates(estimate_, tiles_.tiling().cells_of(tile), estimates);
    } else if (has_one_goal_) {
      write_estimates(octile_, corner, estimates);
    } else {
      for (const Direction side : straight_directions) {
        const double middle = estimate_(corner + border_offset((side * tile_side) + tile_radius));
        estimates[side].fill(std::max(0.0, middle - octile_.across({tile_radius, 0})));
      }
    }
    if (is_guided_) {
      heuristic_->raise(tile, estimates);
    }
  }

  /// Returns how far the position of a tile's cell can be from that of its middle, along an axis.
  [[nodiscard]] int reach_in_tile() const {
    return graph().lattice().is_square() ? tile_radius : (2 * tile_radius) + 1;
  }

  void look_for_goals(Point tile) {
    const Point corner = Tiling::corner_of(tile);
    const TileCosts& costs = *tiles_.costs_of(tile);
    const auto try_cell = [&](Point cell) {
      if (const double cost = costs[place_in_tile(cell - corner)];
          cost < best_ && estimate_.goals().contains(cell)) {
        best_ = cost;
        best_end_ = cell;
      }
    };
    if (has_one_goal_) {
      if (square_at(corner, tile_side).contains(octile_.goal)) {
        try_cell(octile_.goal);
      }
    } else if (estimate_.goals().least(
                   tiles_.tiling().cells_of(tile).nearest_to(corner + tile_middle), longer_side) <=
               reach_in_tile()) {
      for_each_point(tiles_.tiling().cells_of(tile), try_cell);
    }
  }

  /// Reports the tile's reached cells that are as near to the goal as any so far.
  void note_closest_cells(Point tile) {
    const Point corner = Tiling::corner_of(tile);
    if (graph().lattice().is_flat_square() && std::sqrt(goal_distance(corner + tile_middle)) >
                                                  std::sqrt(closest_) + (1.5 * tile_radius)) {
      return;
    }
    const TileCosts& costs = *tiles_.costs_of(tile);
    for_each_point(tiles_.tiling().cells_of(tile), [&](Point cell) {
      if (const double cost = costs[place_in_tile(cell - corner)];
          cost < wall && goal_distance(cell) <= closest_) {
        closest_ = goal_distance(cell);
        note_reached(cell, cell, cost, 0);
      }
    });
  }

  [[nodiscard]] int goal_distance(Point at) const override {
    return itinerary() == nullptr ? Solver::goal_distance(at)
                                  : estimate_.goals().squared_distance(at);
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return is_guided_ && !estimate_.goals().contains(at) ? 0 : least_key_ - estimate_(at);
  }

  double cost_to(Point end) override { return tiles_.cost_of(end); }

  void write_turns(Path& turns) override { tiles_.trace_back(query().goal, turns); }

  TileSearch tiles_;
  std::unique_ptr<TileHeuristic> heuristic_;
  /// True if `heuristic_` serves the current query.
  bool is_guided_ = false;
  /// The search ends at the cheapest of this one's goals.
  GoalEstimate estimate_;
  /// True if the vector code of `octile_` gives the same estimates.
  bool is_octile_ = true;
  std::vector<Point> goal_cells_;
  bool has_one_goal_ = false;
  /// True if the goals are the ends of a partial path, in place of a goal that is out of reach.
  bool ends_short_ = false;
  OctileEstimate octile_;
  /// This is the cost of the cheapest path to a goal so far, which ends at `best_end_`.
  double best_ = wall;
  Point best_end_;
  double least_key_ = 0;
  /// This is the least `goal_distance` of a reached cell. It is kept only for a partial path.
  int closest_ = 0;
  /// These expansions have been done, but have yet to be taken from a budget.
  std::uint64_t owed_ = 0;
  /// This many expansions have gone into sweeps, and not into `heuristic_`.
  std::uint64_t swept_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_sweep_solver(const OnlineIndex& index,
                                          std::unique_ptr<TileHeuristic> heuristic) {
  return std::make_unique<SweepSolver>(index, std::move(heuristic));
}

}  // namespace gridpath
