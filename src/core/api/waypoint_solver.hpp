#pragma once

#include "search/solver.hpp"

namespace gridpath {

/// Takes any algorithm along a `Course` with one end, by asking it for each leg. That is exact
/// unless turns cost.
class WaypointSolver final : public Solver {
 public:
  explicit WaypointSolver(Solver& runner)
      : Solver(runner.graph(), runner.regions(), paths_of(runner)), runner_(&runner) {}

 private:
  Status screen_course() override;
  void begin() override;
  Status search(std::uint64_t budget) override;
  void write_turns(Path& turns) override { turns.assign(route_.view()); }

  void start_leg(Point from);
  void take_leg();

  Solver* runner_;
  std::size_t leg_ = 0;
  Counters earlier_;
  Path route_;
};

}  // namespace gridpath
