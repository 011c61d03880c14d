#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algorithms/choice.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/point.hpp"
#include "search/index.hpp"
#include "testing/allocations.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

const std::vector<std::string> crash_variants{"crash", "crash:hand=left", "crash:hand=best",
                                              "crash:ends=both"};

void expect_right_answer(const Grid& grid, Query query, Status status) {
  for (const std::string& text : crash_variants) {
    const Answer answer = ask(AlgorithmChoice(text), grid, query);
    EXPECT_EQ(answer.reported.status, status) << text;
    EXPECT_EQ(fault_in(answer, {grid, {}}, query, AlgorithmChoice(text).promise()), "") << text;
    std::set<std::pair<int, int>> visited;
    for (const Point cell : answer.cells) {
      EXPECT_TRUE(visited.emplace(cell.x, cell.y).second) << text << " has a loop";
    }
  }
}

TEST(Crash, GetsOutOfAUShape) {
  expect_right_answer(grid_from({"........",  //
                                 ".#####..",  //
                                 ".....#..",  //
                                 ".#####..",  //
                                 "........"}),
                      {{2, 2}, {7, 2}}, Status::found);
}

TEST(Crash, FollowsASpiralOfOneCellCorridorsBothWays) {
  const Grid spiral = grid_from({".......",  //
                                 "######.",  //
                                 ".....#.",  //
                                 ".###.#.",  //
                                 ".#...#.",  //
                                 ".#####.",  //
                                 "......."});
  expect_right_answer(spiral, {{0, 0}, {2, 4}}, Status::found);
  expect_right_answer(spiral, {{2, 4}, {0, 0}}, Status::found);
}

TEST(Crash, ProvesThatAWalledGoalCannotBeReached) {
  expect_right_answer(grid_from({".....", ".###.", ".#.#.", ".###.", "....."}), {{0, 2}, {2, 2}},
                      Status::no_path);
}

TEST(Crash, TheBetterHandIsKept) {
  const Grid grid = grid_from({"...", ".#.", ".#.", ".#.", ".#.", "..."});
  const auto cost_with = [&](const char* text) {
    return ask(AlgorithmChoice(text), grid, {{0, 1}, {2, 1}}).reported.cost;
  };
  EXPECT_EQ(std::max(cost_with("crash:hand=left"), cost_with("crash:hand=right")), 10);
  EXPECT_EQ(cost_with("crash:hand=best"), 4);
  EXPECT_EQ(cost_with("crash:ends=both"), 4);
}

/// Returns a winding corridor, in which every other wall leads a follower back to the start first.
Grid winding_corridor(int side) {
  Grid grid({side, side});
  for_each_point(grid.extent(), [&](Point cell) {
    if (cell.x % 2 == 1 && cell.y != (cell.x % 4 == 1 ? 0 : side - 1)) {
      grid.set_cost(cell, wall);
    }
  });
  return grid;
}

TEST(Crash, TakesAFewMovesForEachCellOfAWindingCorridor) {
  for (const int side : {51, 401}) {
    Grid grid = winding_corridor(side);
    const Query across{{0, side / 2}, {side - 1, side / 2}};
    for (const Status status : {Status::found, Status::no_path}) {
      expect_right_answer(grid, across, status);
      for (const std::string& text : crash_variants) {
        const IndexedSolver searcher(AlgorithmChoice(text).prepare(grid).index);
        static_cast<void>(searcher.solver->solve(across));
        EXPECT_LT(searcher.solver->counters().expanded, 16 * grid.extent().cell_count()) << text;
      }
      grid.set_cost({side - 6, 0}, wall);
      grid.set_cost({side - 6, side - 1}, wall);
    }
  }
}

TEST(Crash, ALongWalkTakesNoMoreMemoryThanItsPath) {
  const Grid grid = winding_corridor(101);
  for (const std::string& text : crash_variants) {
    const IndexedSolver searcher(AlgorithmChoice(text).prepare(grid).index);
    const std::size_t peak = peak_heap_bytes(
        [&] { EXPECT_EQ(searcher.solver->solve({{0, 50}, {100, 50}}), Status::found); });
    EXPECT_GT(searcher.solver->counters().expanded, grid.extent().cell_count()) << text;
    EXPECT_LT(peak, 4000) << text;
  }
}

}  // namespace
}  // namespace gridpath
