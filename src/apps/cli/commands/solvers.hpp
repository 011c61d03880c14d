#pragma once

#include <deque>
#include <vector>

#include "cli/commands/solve_runner.hpp"

namespace gridpath::cli {

/// The chosen algorithms on one map.
struct Solvers {
  /// Asks each of them.
  std::vector<SolveResult> answer(Point start, const Course& course);
  /// `seen`, without other units.
  [[nodiscard]] Grid bare_map() const;

  const SolveSettings* settings;
  /// For the checker and for pictures: with the cells that were barred to the last query as walls.
  Grid seen;
  std::vector<CellCost> hidden;
  std::deque<SolveRunner> runners;
};

}  // namespace gridpath::cli
