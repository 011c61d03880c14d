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
      : Solver(local.graph(), local.regions()), guide_(&guide), local_(&local) {}

 private:
  void begin() override {}
  Status search(std::uint64_t budget) override;
  void write_turns(Path& turns) override;

  Status solve_with(Solver& solver, Query ends);
  /// Replaces the part of `cells_` around the blocked step from position `place` with a detour, and
  /// moves `place` to the detour's end. Returns false if the goal cannot be reached.
  bool go_round(std::size_t& place);

  Solver* guide_;
  Solver* local_;
  std::vector<PackedPoint> cells_;
  bool has_detours_ = false;
  /// Pairs each cell of the path with its position in it, sorted to find a cell's last visit.
  std::vector<std::pair<CellIndex, std::size_t>> visits_;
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
