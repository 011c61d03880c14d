#include "search/line_of_sight.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <span>

#include "check/sight_rule.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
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

TEST(LineOfSight, TheShortcutsOfASearchAgreeWithIt) {
  expect_always({}, false, 60, [](const Problem& problem) {
    const MoveGraph graph(problem.grid, problem.rules);
    const BitMatrix& open = graph.open();
    SightLines lines(open);
    const bool differ = std::ranges::any_of(std::span(problem.queries).first(2), [&](Query query) {
      const auto is_seen = [&](Point cell) { return in_sight(open, query.start, cell); };
      return any_point_of(whole(open.extent()), [&](Point cell) {
        return lines.is_clear(query.start, cell) != is_seen(cell) ||
               (open.test(cell) && !is_seen(cell) &&
                follows_in_sight(open, query.start, cell, is_seen));
      });
    });
    return differ ? "they differ" : "";
  });
}

TEST(LineOfSight, ANewQuerySeesANewWall) {
  BitMatrix open = MoveGraph(Grid({1, 9}), {}).open();
  SightLines lines(open);
  EXPECT_TRUE(lines.is_clear({0, 0}, {0, 8}));
  open.set({0, 4}, false);
  lines.start_query();
  EXPECT_FALSE(lines.is_clear({0, 0}, {0, 8}));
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
