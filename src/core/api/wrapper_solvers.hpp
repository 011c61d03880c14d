#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "grid/extent.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Finds a path without regard to other units, and then goes round those that stand on it. It suits
/// an algorithm whose index is slow to change and whose paths need not be the shortest.
class DetourSolver final : public Solver {
 public:
  /// `guide` searches the map without the other units, and `local` the map with them.
  DetourSolver(Solver& guide, Solver& local)
      : Solver(local.graph(), local.regions(), {.partial = true}), guide_(&guide), local_(&local) {}

 private:
  void begin() override;
  Status search(std::uint64_t budget) override;
  void write_turns(Path& turns) override;

  void start_search(Solver& solver, Query ends, PathEnd aim);
  void take_guide_path();
  /// Moves `place_` on to the next blocked step. Returns false if the rest of the path is free.
  bool find_blocked_step();
  /// Starts a detour round the blocked step, which rejoins the path `margin` cells away on each
  /// side.
  void start_detour(std::size_t margin);
  /// Starts a detour round the next blocked step, or returns the query's status if there is none.
  Status start_next_detour();
  /// Puts the detour that ended with `status` into `cells_` or tries a wider one, and returns the
  /// query's status.
  Status take_detour(Status status);
  void cut_to_nearest();

  Solver* guide_;
  Solver* local_;
  /// This is the one of the two solvers that is at work, and `earlier_` counts the work before it.
  Solver* active_ = nullptr;
  Counters earlier_;
  std::vector<PackedPoint> cells_;
  /// The steps of `cells_` up to this position are free.
  std::size_t place_ = 0;
  /// The current detour would replace the positions from `first_` to `last_` of `cells_`.
  std::size_t first_ = 0;
  std::size_t last_ = 0;
  std::size_t margin_ = 0;
  bool has_detours_ = false;
  Path without_loops_;
  std::vector<std::uint64_t> visits_;
};

/// Leads any algorithm through the waypoints of an `Itinerary` with one goal, by searching from
/// each waypoint to the next. Joining those paths loses nothing unless turns have a cost.
class WaypointSolver final : public Solver {
 public:
  explicit WaypointSolver(Solver& leg_solver)
      : Solver(leg_solver.graph(), leg_solver.regions(), paths_of(leg_solver)),
        leg_solver_(&leg_solver) {}

 private:
  Status check_itinerary() override;
  void begin() override;
  Status search(std::uint64_t budget) override;
  void write_turns(Path& turns) override { turns.assign(joined_legs_.view()); }

  void start_leg(Point from);
  void take_leg();

  Solver* leg_solver_;
  std::size_t leg_ = 0;
  Counters earlier_;
  Path joined_legs_;
};

}  // namespace gridpath
