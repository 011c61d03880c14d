#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "grid/extent.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Takes a path that was found without regard to other units, and goes round those that stand on
/// it. That serves an algorithm whose index is slow to change and whose paths need not be the
/// shortest.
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
  /// Replaces a stretch around the step that leaves this place of the path, or returns false if
  /// the goal is out of reach. It moves `place` to the end of the new stretch.
  bool go_round(std::size_t& place);

  Solver* guide_;
  Solver* local_;
  std::vector<PackedPoint> cells_;
  bool has_detours_ = false;
  /// Each cell of the path with its place, sorted.
  std::vector<std::pair<CellIndex, std::size_t>> visits_;
};

}  // namespace gridpath
