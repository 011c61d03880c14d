#include <gtest/gtest.h>

#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

double excess_of_hpa(const Grid& grid, Query query) {
  return ask(AlgorithmChoice("hpa"), grid, query).reported.cost /
         ask(AlgorithmChoice("astar"), grid, query).reported.cost;
}

TEST(Hpa, EachOfTwoRoadsThatLieCloseGetsAnEntrance) {
  Grid land({150, 48}, 100);
  for (int x = 0; x < land.width(); ++x) {
    land.set_cost({x, 14}, 1);
    land.set_cost({x, 20}, 1);
  }
  EXPECT_DOUBLE_EQ(excess_of_hpa(land, {{0, 14}, {149, 14}}), 1);
  EXPECT_DOUBLE_EQ(excess_of_hpa(land, {{0, 20}, {149, 20}}), 1);
}

TEST(Hpa, ASlantedRoadCrossesBordersByItsDiagonals) {
  Grid land({150, 150}, max_cell_cost);
  for (int x = 0; x < 140; ++x) {
    land.set_cost({x, x + 7}, min_cell_cost);
  }
  EXPECT_NEAR(excess_of_hpa(land, {{0, 7}, {139, 146}}), 1, 1e-9);
}

TEST(Hpa, DearEndsDoNotBendThePath) {
  Grid land({150, 100});
  constexpr Query query{{5, 5}, {130, 90}};
  land.set_cost(query.start, max_cell_cost);
  land.set_cost(query.goal, max_cell_cost);
  EXPECT_LT(excess_of_hpa(land, query), 1.01);
}

}  // namespace
}  // namespace gridpath
