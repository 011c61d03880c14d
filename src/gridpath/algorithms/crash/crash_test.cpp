#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gridpath/algorithms/choice.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/point.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

const std::vector<std::string> crash_variants{"crash", "crash:hand=left", "crash:hand=best",
                                              "crash:ends=both"};

void expect_right_answer(const Grid& grid, Query query, Status status) {
  for (const std::string& text : crash_variants) {
    const Answer answer = ask(Choice(text), grid, query);
    EXPECT_EQ(answer.claim.status, status) << text;
    EXPECT_EQ(fault_in(answer, {grid, {}}, query, Choice(text).promise()), "") << text;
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
    return ask(Choice(text), grid, {{0, 1}, {2, 1}}).claim.cost;
  };
  EXPECT_EQ(std::max(cost_with("crash:hand=left"), cost_with("crash:hand=right")), 10);
  EXPECT_EQ(cost_with("crash:hand=best"), 4);
  EXPECT_EQ(cost_with("crash:ends=both"), 4);
}

}  // namespace
}  // namespace gridpath
