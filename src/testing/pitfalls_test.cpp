// These tests run every algorithm on the small maps that it accepts and on which pathfinding
// libraries are known to go wrong. The expected costs come from the pictures, not from a search.

#include <gmock/gmock.h>

#include <numbers>

#include "grid/outcome.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

using std::numbers::sqrt2;
using testing::HasSubstr;

constexpr Rules four_moves{.moves = Moves::four};

void for_each_able(const Grid& grid, Rules rules,
                   const std::function<void(const AlgorithmChoice&)>& test) {
  for (const std::string& text : every_algorithm()) {
    SCOPED_TRACE(text);
    if (const AlgorithmChoice choice(text, rules); !choice.refusal(grid.has_costs())) {
      test(choice);
    }
  }
}

void expect_cost(const Grid& grid, Rules rules, Query query, double shortest) {
  for_each_able(grid, rules, [&](const AlgorithmChoice& choice) {
    const Answer answer = ask(choice, grid, query);
    EXPECT_EQ(fault_in(answer, {grid, rules}, query, choice.promise()), "");
    if (choice.promise().quality == Quality::shortest) {
      EXPECT_NEAR(answer.reported.cost, shortest, 1e-12);
    }
  });
}

void expect_status(const Grid& grid, Rules rules, Query query, Status status) {
  for_each_able(grid, rules, [&](const AlgorithmChoice& choice) {
    const Answer answer = ask(choice, grid, query);
    const bool may_give_up = status == Status::no_path && !choice.promise().complete;
    EXPECT_EQ(answer.reported.status, may_give_up ? Status::gave_up : status);
    EXPECT_TRUE(answer.cells.empty());
  });
}

TEST(Pitfall, TheFirstMeetingOfTwoFrontiersNeedNotBeOnAShortestPath) {
  expect_cost(grid_from({"....9....",  //
                         ".#######.",  //
                         "........."}),
              four_moves, {{0, 0}, {8, 0}}, 12);
  expect_cost(grid_from({"#.....",  //
                         "....#.",  //
                         "......"}),
              {}, {{5, 2}, {1, 0}}, 2 + (2 * sqrt2));
}

TEST(Pitfall, TheHeuristicIsScaledByTheCheapestCellNotByEachCell) {
  expect_cost(grid_from({"..4...",  //
                         ".8888.",  //
                         ".8888.",  //
                         "......"}),
              four_moves, {{0, 0}, {5, 0}}, 8);
  Grid road({9, 3});
  for (int x = 0; x < road.width(); ++x) {
    road.set_cost({x, 2}, 0.125);
  }
  expect_cost(road, four_moves, {{0, 0}, {8, 0}}, 3 + (9 * 0.125));
}

TEST(Pitfall, JumpsDoNotSkipOverCosts) {
  const Grid grid = grid_from({".......", "...9...", "...9..."});
  expect_cost(grid, {}, {{0, 2}, {6, 2}}, 2 + (4 * sqrt2));
  EXPECT_THAT(error_of([&] { std::ignore = AlgorithmChoice("jps-plus").prepare(grid); }),
              HasSubstr("jps-plus does not support a map with terrain costs"));
}

TEST(Pitfall, JumpsWithFourMovesTakeNoDiagonals) {
  expect_cost(Grid({8, 5}), four_moves, {{6, 4}, {1, 1}}, 8);
}

TEST(Pitfall, APathOfJumpsHasNoGaps) {
  const Grid grid = grid_from({".....#.....",  //
                               ".....#.....",  //
                               "..........."});
  expect_cost(grid, {}, {{0, 0}, {10, 0}}, 6 + (4 * sqrt2));
  EXPECT_EQ(ask(AlgorithmChoice("jps"), grid, {{0, 0}, {10, 0}}).cells.size(), 11);
}

TEST(Pitfall, CornersAreCutOnlyWhereAllowed) {
  const Grid post = grid_from({"...", ".#."});
  expect_cost(post, {}, {{0, 1}, {2, 1}}, 4);
  expect_cost(post, {.corners = Corners::one}, {{0, 1}, {2, 1}}, 2 * sqrt2);
  const Grid crack = grid_from({".#", "#."});
  expect_status(crack, {.corners = Corners::one}, {{0, 0}, {1, 1}}, Status::no_path);
  expect_cost(crack, {.corners = Corners::allow}, {{0, 0}, {1, 1}}, sqrt2);
}

TEST(Pitfall, ADiagonalCostsMoreThanAStraightStep) {
  expect_cost(Grid({8, 4}), {.corners = Corners::allow}, {{7, 0}, {0, 3}}, 4 + (3 * sqrt2));
}

TEST(Pitfall, XIsTheColumn) {
  const Grid grid = grid_from({"....#...", "........"});
  expect_cost(grid, four_moves, {{6, 0}, {1, 0}}, 7);
  EXPECT_THAT(
      error_of([&] { std::ignore = ask(AlgorithmChoice("astar"), grid, {{0, 6}, {0, 1}}); }),
      HasSubstr("with x and y swapped, 6,0 would fit"));
}

TEST(Pitfall, StartEqualToGoalIsAPathOfOneCell) {
  const Grid grid = grid_from({"#.#"});
  for_each_able(grid, {}, [&](const AlgorithmChoice& choice) {
    const Answer answer = ask(choice, grid, {{1, 0}, {1, 0}});
    EXPECT_EQ(answer.reported, (ReportedResult{Status::found, 0, 0}));
    EXPECT_EQ(answer.cells, std::vector{pack(answer.is_in_plane ? Point{3, 1} : Point{1, 0})});
  });
}

TEST(Pitfall, ABlockedEndIsNamed) {
  const Grid grid = grid_from({"#..", "..."});
  expect_status(grid, {}, {{2, 1}, {0, 0}}, Status::goal_blocked);
  expect_status(grid, {}, {{0, 0}, {2, 1}}, Status::start_blocked);
  expect_status(grid, {}, {{0, 0}, {0, 0}}, Status::start_blocked);
}

TEST(Pitfall, AnUnreachableGoalDoesNotFloodTheMap) {
  Grid grid({300, 300});
  for (const Point post : {Point{0, 1}, Point{1, 1}, Point{1, 0}}) {
    grid.set_cost(post, wall);
  }
  for (const char* name : {"bfs", "dijkstra", "astar", "greedy", "jps"}) {
    const Answer answer = ask(AlgorithmChoice(name), grid, {{299, 299}, {0, 0}});
    EXPECT_EQ(answer.reported.status, Status::no_path) << name;
    EXPECT_EQ(answer.counters.expanded, 0) << name;
  }
}

TEST(Pitfall, NoQueryLeavesMarksForALaterOneEvenWhenStampsWrapAround) {
  const Grid grid = grid_from({"....", ".##.", "...."});
  for_each_able(grid, {}, [&](const AlgorithmChoice& choice) {
    const Prepared prepared = choice.prepare(grid);
    const std::unique_ptr<Solver> solver = prepared.index->make_solver();
    const Answer first = ask(*solver, {{0, 1}, {3, 1}});
    for (int query = 0; query < 9000; ++query) {
      ASSERT_EQ(ask(*solver, {{0, 1}, {3, 1}}), first);
    }
  });
}

TEST(Pitfall, AThinWallIsNotMissed) {
  Grid grid({40, 37});
  for (int x = 0; x < grid.width(); ++x) {
    grid.set_cost({x, 21}, wall);
  }
  expect_status(grid, {}, {{3, 2}, {38, 35}}, Status::no_path);
}

}  // namespace
}  // namespace gridpath
