#include "grid/regions.hpp"

#include <gtest/gtest.h>

#include "check/reference_search.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

TEST(Regions, AreNumberedInReadingOrder) {
  const Grid grid = grid_from({".#.#.", ".#...", "#.###"});
  const Regions regions(MoveGraph(grid, {}));
  EXPECT_EQ(regions.count(), 3);
  EXPECT_EQ(regions.of({0, 1}), 0);
  EXPECT_EQ(regions.of({4, 0}), 1);
  EXPECT_EQ(regions.of({1, 2}), 2);
  EXPECT_EQ(Regions(MoveGraph(grid, {.corners = Corners::allow})).count(), 1);
}

TEST(Regions, JoinExactlyTheCellsThatHaveAPath) {
  for (const Rules& rules : every_rule_set()) {
    expect_always(rules, false, 100, [](const Problem& problem) {
      const Regions regions(MoveGraph(problem.grid, problem.rules));
      const StepRules steps = problem.step_rules();
      const bool agree = std::ranges::all_of(problem.queries, [&](Query query) {
        return !steps.fits(query.start) || !steps.fits(query.goal) ||
               regions.connects(query.start, query.goal) ==
                   reference_search(steps, query).has_value();
      });
      return agree ? "" : "regions and search disagree";
    });
  }
}

}  // namespace
}  // namespace gridpath
