#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "check/checker.hpp"
#include "grid/surface.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/random.hpp"
#include "testing/fixtures.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

using testing::HasSubstr;

/// Returns the cost of one step to the east that gains `rise`, or `wall` if it is not allowed.
double cost_of_rise(double rise, Rules rules, double first_cost = 1, double second_cost = 1) {
  const Elevation heights({-3, rise - 3}, 2, 1);
  rules.elevation = &heights;
  Search search(Pathfinder(CostGrid{2, 1, {first_cost, second_cost}}, "astar", rules));
  return search.find({0, 0}, {1, 0}) == Status::found ? search.cost() : wall;
}

TEST(Slopes, ThePortableExponentialIsRightToRounding) {
  for (int step = 0; step <= 4000; ++step) {
    const double x = step / 100.0;
    ASSERT_NEAR(portable_exp(x) / std::exp(x), 1, 1e-15) << x;
  }
}

TEST(Slopes, EachFormulaGivesItsPublishedValues) {
  EXPECT_EQ(cost_of_rise(4, {.climb = {2, 0.5}}, 1, 3), 3 + 8);
  EXPECT_EQ(cost_of_rise(-4, {.climb = {2, 0.5}}, 1, 3), 3 + 2);
  // A walker is fastest, at 6 km/h, on a descent of 1 in 20, and does 5.04 km/h on level ground.
  EXPECT_NEAR(cost_of_rise(-50, {.cell_size = 1000, .walk = Walk::tobler}), 600, 1e-9);
  EXPECT_NEAR(3600 / cost_of_rise(0, {.cell_size = 1000, .walk = Walk::tobler}), 5.037, 1e-3);
  const Rules langmuir{.cell_size = 80, .walk = Walk::langmuir};
  EXPECT_NEAR(cost_of_rise(10, langmuir, 1, 3), (80 * (0.72 + 2)) + 60, 1e-9);
  EXPECT_NEAR(cost_of_rise(-17, langmuir), (80 * 1.72) - (17 * 1.9998), 1e-9);
  EXPECT_NEAR(cost_of_rise(-18, langmuir), (80 * 1.72) + (18 * 1.9998), 1e-9);
}

TEST(Slopes, AStepExactlyAtTheLimitIsAllowed) {
  const Rules rules{.cell_size = 100, .max_slope = {0.57, 0}};
  EXPECT_EQ(cost_of_rise(57, rules), 1);
  EXPECT_EQ(cost_of_rise(57.001, rules), wall);
  EXPECT_EQ(cost_of_rise(0, rules), 1);
  EXPECT_EQ(cost_of_rise(-0.001, rules), wall);
}

TEST(Slopes, ACliffCanBeGoneDownButNotUp) {
  const Elevation heights({9, 9, 0, 0}, 4, 1);
  const std::array ends{Point{0, 0}, Point{3, 0}};
  for (const char* const algorithm : {"astar", "bidirectional", "sweep", "overlay", "hub"}) {
    const Pathfinder pathfinder(Grid({4, 1}).view(), algorithm,
                                {.elevation = &heights, .max_slope = {.up = 1}});
    EXPECT_EQ(pathfinder.matrix(ends, ends), (std::vector<double>{0, 3, wall, 0})) << algorithm;
    Search search(pathfinder);
    EXPECT_EQ(search.find(ends[1], ends[0]), Status::no_path) << algorithm;
    EXPECT_THAT(search.reason(), HasSubstr("steeper than max_slope"));
  }
}

TEST(Slopes, ACellThatOpensAtTheFootOfACliffJoinsItsRegions) {
  const Elevation heights({9, 0, 0}, 3, 1);
  Pathfinder pathfinder(CostGrid{3, 1, {1, wall, 1}}, "astar",
                        {.elevation = &heights, .max_slope = {.up = 1}});
  pathfinder.set_cost({1, 0}, 1);
  EXPECT_EQ(Search(pathfinder).find({0, 0}, {2, 0}), Status::found);
}

TEST(Slopes, FieldsStayRightThroughEditsAndWithATurnCost) {
  Random random(test_seed(5));
  for (int round = 0; round < 24; ++round) {
    Grid grid({random.between(2, 40), random.between(2, 40)});
    std::vector<double> heights(grid.extent().cell_count());
    std::ranges::generate(heights, [&] { return random.below(7); });
    const Elevation hills(heights, grid.width(), grid.height());
    const Rules rules{.turn_cost = round % 3 == 0 ? 0.5 : 0,
                      .elevation = &hills,
                      .climb = {1, 0},
                      .walk = static_cast<Walk>(random.below(3)),
                      .max_slope = {round % 4 == 0 ? no_slope_limit : 2, 6}};
    Pathfinder pathfinder(grid.view(), "field", rules);
    Field field(pathfinder);
    const auto flow = static_cast<Flow>(round % 2);
    const std::array source{Point{}};
    field.compute(flow, source);
    for (int edit = 0; edit < 5; ++edit) {
      const Point cell{random.below(grid.width()), random.below(grid.height())};
      grid.set_cost(cell, random.chance(0.5) ? wall : 0.5);
      pathfinder.set_cost(cell, grid.cost(cell));
      field.mend();
      ASSERT_EQ(check_field({grid, rules}, flow, source, field.costs()), std::nullopt) << round;
      const Point end{grid.width() - 1, grid.height() - 1};
      EXPECT_EQ(field.path(end).empty(), field.cost(end) == wall) << round;
    }
  }
}

TEST(Slopes, APathfinderKeepsItsOwnHeights) {
  auto heights = std::make_unique<Elevation>(std::vector<double>{0, 2, std::nan("")}, 3, 1);
  Pathfinder pathfinder(Grid({3, 1}).view(), "auto", {.elevation = heights.get(), .climb = {1, 0}},
                        {.is_lazy = true});
  heights.reset();
  Search search(pathfinder);
  EXPECT_EQ(search.find({0, 0}, {1, 0}), Status::found);
  EXPECT_EQ(search.cost(), 3);
  EXPECT_EQ(search.find({0, 0}, {2, 0}), Status::goal_blocked);
  EXPECT_THAT(error_of([&] { pathfinder.set_cost({2, 0}, 1); }), HasSubstr("has no height"));
}

TEST(Slopes, BadHeightsAndRulesAreRefusedByName) {
  const Elevation heights({0, 100}, 2, 1);
  const auto refusal = [](Extent map, const char* algorithm, Rules rules) {
    return error_of([&] { const Pathfinder pathfinder(Grid(map).view(), algorithm, rules); });
  };
  EXPECT_THAT(refusal({1, 2}, "astar", {.elevation = &heights}), HasSubstr("heights are for 2x1"));
  EXPECT_THAT(refusal({2, 1}, "astar", {.walk = Walk::tobler}),
              HasSubstr("needs the rule elevation"));
  EXPECT_THAT(refusal({2, 1}, "jps", {.elevation = &heights}),
              HasSubstr("does not support elevation"));
  EXPECT_THAT(refusal({2, 1}, "astar", {.elevation = &heights, .walk = Walk::tobler}),
              HasSubstr("check the cell size"));
  EXPECT_THAT(error_of([] { const Elevation tower({0, wall}, 2, 1); }),
              HasSubstr("the height of 1,0"));
}

TEST(Slopes, AStoredIndexIsRefusedForOtherHeights) {
  const Elevation heights({0, 1, 2}, 3, 1);
  const Elevation others({0, 1, 3}, 3, 1);
  const Grid grid({3, 1});
  const std::vector<std::byte> bytes =
      Pathfinder(grid.view(), "hub", {.elevation = &heights}).save_index();
  const auto load_with = [&](const Elevation& elevation) {
    return error_of([&] {
      const Pathfinder loaded(grid.view(), "hub", {.elevation = &elevation}, {.index = bytes});
    });
  };
  EXPECT_EQ(load_with(Elevation({0, 1, 2}, 3, 1)), "no error");
  EXPECT_THAT(load_with(others), HasSubstr("other rules"));
}

}  // namespace
}  // namespace gridpath
