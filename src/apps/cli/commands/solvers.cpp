#include "cli/commands/solvers.hpp"

#include <algorithm>

namespace gridpath::cli {

std::vector<SolveResult> Solvers::answer(Point start, const Course& course) {
  require_inside(seen.extent(), {start, course.goals.front()});
  for (; !hidden.empty(); hidden.pop_back()) {
    seen.set_cost(hidden.back().cell, hidden.back().cost);
  }
  const int size = settings->rules.unit_size;
  for (const auto& hold :
       settings->asking.occupancy->barring(settings->asking.unit, {start, size, size})) {
    require_inside(seen.extent(), hold.cell,
                   hold.owner ? "the reserved cell" : "the occupied cell");
    hidden.push_back({hold.cell, seen.cost(hold.cell)});
    seen.set_cost(hold.cell, wall);
  }
  std::vector<SolveResult> results;
  results.reserve(runners.size());
  for (SolveRunner& runner : runners) {
    results.push_back(runner.answer(start, course, seen));
  }
  return results;
}

Grid Solvers::bare_map() const {
  Grid map = seen;
  // Backwards, since a cell that is barred twice was a wall the second time.
  std::for_each(hidden.rbegin(), hidden.rend(),
                [&](const CellCost& was) { map.set_cost(was.cell, was.cost); });
  return map;
}

}  // namespace gridpath::cli
