#pragma once

#include "gridpath/search/solver.hpp"

namespace gridpath {

/// Takes any algorithm along a `Course` with one end, by asking it for each leg. That is exact
/// unless turns cost.
class Relay final : public Solver {
 public:
  explicit Relay(Solver& runner)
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
