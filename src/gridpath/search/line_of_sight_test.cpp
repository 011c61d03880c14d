#include "gridpath/search/line_of_sight.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "gridpath/check/sight_rule.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

TEST(LineOfSight, AgreesWithTheCheckersOwnTest) {
  expect_always({}, false, 300, [](const Problem& problem) {
    const MoveGraph graph(problem.grid, problem.rules);
    const bool agree = std::ranges::all_of(problem.queries, [&](Query query) {
      return in_sight(graph.open(), query.start, query.goal) ==
             is_clear_segment(problem.step_rules(), query.start, query.goal);
    });
    return agree ? "" : "the two differ";
  });
}

TEST(LineOfSight, TouchingACornerIsNotClear) {
  const Grid grid = grid_from({"..#.", "...."});
  const MoveGraph graph(grid, {});
  EXPECT_FALSE(in_sight(graph.open(), {0, 0}, {3, 1}));
  EXPECT_FALSE(is_clear_segment({grid, {}}, {0, 0}, {3, 1}));
  EXPECT_TRUE(in_sight(graph.open(), {0, 0}, {2, 1}));
  EXPECT_TRUE(is_clear_segment({grid, {}}, {0, 0}, {2, 1}));
}

}  // namespace
}  // namespace gridpath
