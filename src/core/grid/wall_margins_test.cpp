#include "grid/wall_margins.hpp"

#include <gtest/gtest.h>

#include "check/step_rules.hpp"
#include "grid/move_graph.hpp"
#include "support/random.hpp"
#include "testing/fixtures.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

TEST(WallMargins, ARadiusIsMeasuredToTheNearestPartOfAWall) {
  const Grid grid = grid_from({"#...", "....", "...."});
  const auto closed_by = [&](double radius) { return with_margins(grid, {.radius = radius}); };
  EXPECT_EQ(closed_by(0.5), grid);
  EXPECT_EQ(closed_by(0.51), grid_from({"##..", "#...", "...."}));
  EXPECT_EQ(closed_by(0.71), grid_from({"##..", "##..", "...."}));
  EXPECT_EQ(closed_by(1.5), grid_from({"##..", "##..", "...."}));
  EXPECT_EQ(closed_by(1.51), grid_from({"###.", "##..", "#..."}));
  EXPECT_EQ(closed_by(1.6), grid_from({"###.", "###.", "##.."}));
  EXPECT_EQ(closed_by(2.13), grid_from({"###.", "###.", "###."}));
}

TEST(WallMargins, AgreeWithTheCheckerThroughEdits) {
  Random random(test_seed(1));
  for (int tenths = 0; tenths <= 60; ++tenths) {
    const Rules rules{.radius = tenths / 10.0, .clearance = {tenths % 3 * 2.25, 4}};
    Grid grid(Extent{random.between(1, 24), random.between(1, 80)});
    MoveGraph graph(grid, rules);
    Point last;
    for (int edit = 0; edit < 6; ++edit) {
      if (edit % 3 != 2) {
        last = {random.below(grid.width()), random.below(grid.height())};
      }
      grid.set_cost(last, edit % 3 == 2 ? 1 : wall);
      graph.update(grid, square_at(last, 1));
    }
    const Grid margined = with_margins(grid, rules);
    const StepRules checker(grid, rules);
    for_each_point(grid.extent(), [&](Point cell) {
      ASSERT_DOUBLE_EQ(margined.cost(cell), checker.cost_at(cell)) << rules.radius;
      ASSERT_EQ(graph.open().test(cell), checker.fits(cell)) << rules.radius;
    });
  }
}

}  // namespace
}  // namespace gridpath
