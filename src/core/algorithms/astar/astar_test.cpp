#include <gtest/gtest.h>

#include "generate/maps.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

std::uint64_t expanded_by(std::string_view text, const Grid& grid, Query query) {
  return ask(AlgorithmChoice(text), grid, query).counters.expanded;
}

TEST(Astar, DeepTiesCrossOpenGroundAndTheOthersFillIt) {
  for (const double cost : {1.0, 2.0}) {
    const Grid open({31, 11}, cost);
    constexpr Query across{{0, 0}, {30, 10}};
    EXPECT_EQ(expanded_by("astar:ties=deep", open, across), 31U);
    // The other tie rules expand every cell that lies on a shortest path.
    EXPECT_EQ(expanded_by("astar:ties=shallow", open, across), 21U * 11);
    EXPECT_EQ(expanded_by("astar:ties=fifo", open, across), 21U * 11);
  }
}

TEST(Astar, LandmarksSeeThroughAMaze) {
  const Grid maze = generate_map({.kind = MapKind::maze, .extent = {101, 101}, .scale = 1});
  const auto wasted_by = [&](const char* algorithm) {
    std::uint64_t wasted = 0;
    for (int y = 0; y <= 100; y += 10) {
      const Query across{{0, y}, {100, 100 - y}};
      wasted += expanded_by(algorithm, maze, across) -
                ask(AlgorithmChoice("astar"), maze, across).cells.size();
    }
    return wasted;
  };
  EXPECT_LT(4 * wasted_by("astar:landmarks=8"), wasted_by("astar"));
}

TEST(StepCost, EachRulePricesADiagonalAsItsDefinitionSays) {
  const auto cost_under = [](StepCost rule, const Grid& grid) {
    const Rules rules{.corners = Corners::allow, .step_cost = rule};
    const double cost = ask(AlgorithmChoice("astar", rules), grid, {{0, 0}, {1, 1}}).reported.cost;
    EXPECT_DOUBLE_EQ(StepRules(grid, rules).cost({0, 0}, {1, 1}), cost);
    return cost / std::numbers::sqrt2;
  };
  const Grid grid = grid_from({"29", "93"});
  EXPECT_DOUBLE_EQ(cost_under(StepCost::enter, grid), 3);
  EXPECT_DOUBLE_EQ(cost_under(StepCost::mean, grid), 2.5);
  EXPECT_DOUBLE_EQ(cost_under(StepCost::touched, grid), 5.75);
  EXPECT_DOUBLE_EQ(cost_under(StepCost::touched, grid_from({"2#", "73"})), 4);
}

TEST(UnitPays, ALargeUnitCanPayForTheDearestCellUnderIt) {
  const Grid grid = grid_from({".....", ".....", "....7"});
  const auto cost_under = [&](UnitPays rule) {
    return ask(AlgorithmChoice("astar", {.unit_size = 3, .unit_pays = rule}), grid,
               {{0, 0}, {2, 0}})
        .reported.cost;
  };
  EXPECT_EQ(cost_under(UnitPays::corner), 2);
  EXPECT_EQ(cost_under(UnitPays::max), 8);
}

}  // namespace
}  // namespace gridpath
