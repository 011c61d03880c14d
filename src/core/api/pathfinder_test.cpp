#include "gridpath/pathfinder.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "gridpath/basics.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

CostGrid open_field(int width, int height) {
  return {width, height, std::vector<double>(width * height, 1)};
}

TEST(Pathfinder, EveryAlgorithmFindsAPathInBothForms) {
  for (const std::string& algorithm : every_algorithm()) {
    const Rules rules{algorithm.starts_with("plugin") ? Moves::four : Moves::eight};
    Search search(Pathfinder(open_field(4, 1), algorithm, rules));
    ASSERT_EQ(search.find({0, 0}, {3, 0}), Status::found) << algorithm;
    EXPECT_EQ(search.turns(), (std::vector<Point>{{0, 0}, {3, 0}})) << algorithm;
    EXPECT_EQ(search.path().size(),
              algorithm == "theta" || algorithm.starts_with("anyangle") ? 2 : 4)
        << algorithm;
    EXPECT_EQ(search.cost(), 3) << algorithm;
  }
}

TEST(Pathfinder, ASlicedSearchBeginsAgainWhenTheMapChanges) {
  Pathfinder pathfinder(open_field(9, 1), "astar");
  Search search(pathfinder);
  search.start({0, 0}, {8, 0});
  EXPECT_EQ(search.advance(4), Status::searching);
  EXPECT_EQ(search.expanded(), 4);
  EXPECT_TRUE(search.path().empty());
  pathfinder.set_cost({1, 0}, wall);
  EXPECT_EQ(search.advance(100), Status::no_path);
  EXPECT_EQ(search.expanded(), 1);
  pathfinder.refresh();
  EXPECT_EQ(search.find({0, 0}, {8, 0}), Status::no_path);
  EXPECT_EQ(search.expanded(), 0);
}

TEST(Pathfinder, AFoundPathOutlivesAChangeOfTheMap) {
  Pathfinder pathfinder(open_field(40, 1), "hpa:cluster=4");
  Search search(pathfinder);
  search.find({0, 0}, {39, 0});
  pathfinder.set_cost({20, 0}, wall);
  EXPECT_EQ(search.advance(1), Status::found);
  EXPECT_EQ(search.path().size(), 40);
  EXPECT_EQ(search.cost(), 39);
}

TEST(Pathfinder, APlainMapCanGainCosts) {
  Pathfinder pathfinder(open_field(3, 1));
  Search search(pathfinder);
  search.find({0, 0}, {2, 0});
  for (const double cost : {5.0, 0.25}) {
    pathfinder.set_cost({1, 0}, cost);
    search.find({0, 0}, {2, 0});
    EXPECT_EQ(search.cost(), 1 + cost);
  }
}

TEST(Pathfinder, ARefreshForgetsACheapCellThatIsGone) {
  Pathfinder pathfinder(open_field(30, 30), "astar");
  Search search(pathfinder);
  pathfinder.set_cost({0, 0}, 0.001);
  pathfinder.set_cost({0, 0}, 1);
  pathfinder.refresh();
  search.find({5, 15}, {25, 15});
  EXPECT_LE(search.expanded(), 21);
}

TEST(Pathfinder, ItWarnsOfAHeuristicThatOverestimates) {
  EXPECT_TRUE(Pathfinder(open_field(2, 2), "astar").warnings().empty());
  EXPECT_EQ(Pathfinder(open_field(2, 2), "astar:heuristic=manhattan").warnings().size(), 1);
}

TEST(Pathfinder, APluginsMalformedPathIsAnError) {
  Search search(Pathfinder(open_field(5, 3), "plugin:file=" LYING_PLUGIN));
  for (const char* const lie : {"empty", "gap", "outside"}) {
    setenv("LIE", lie, 1);
    EXPECT_THAT(error_of([&] { search.find({0, 0}, {4, 1}); }), testing::HasSubstr("plugin"));
    EXPECT_TRUE(search.path().empty());
  }
  unsetenv("LIE");
}

TEST(Pathfinder, TwoThreadsTakeTurnsAtAPluginWithoutScratchMemory) {
  const Pathfinder pathfinder(open_field(9, 9), "plugin:file=" LYING_PLUGIN);
  const auto ask_often = [&](Point goal) {
    Search search(pathfinder);
    for (int time = 0; time < 20'000; ++time) {
      search.find({0, 0}, goal);
      ASSERT_EQ(search.turns().back(), goal);
    }
  };
  const std::jthread other(ask_often, Point{8, 0});
  ask_often({3, 8});
}

TEST(Pathfinder, BadInputIsNamedAndChangesNothing) {
  using testing::HasSubstr;
  Pathfinder theta(open_field(3, 1), "theta");
  EXPECT_THAT(error_of([&] { theta.set_cost({1, 0}, 2); }), HasSubstr("terrain costs"));
  EXPECT_THAT(error_of([&] { theta.set_cost({1, 0}, -1); }), HasSubstr("between"));
  EXPECT_THAT(error_of([&] { theta.set_cost({3, 0}, wall); }), HasSubstr("outside"));
  EXPECT_EQ(theta.cost({1, 0}), 1);
  EXPECT_THAT(error_of([&] { Search(theta).advance(1); }), HasSubstr("start"));
  EXPECT_THAT(error_of([] { Pathfinder(open_field(3, 1), "hub").set_cost({1, 0}, wall); }),
              HasSubstr("changes"));
  EXPECT_THAT(error_of([] { static_cast<void>(Pathfinder({2, 2, {1}})); }),
              HasSubstr("needs 4 costs"));
  const Rules giant{.unit_size = std::numeric_limits<int>::max()};
  EXPECT_THAT(error_of([&] { static_cast<void>(Pathfinder(open_field(3, 1), "astar", giant)); }),
              HasSubstr("unit size"));
}

TEST(Pathfinder, AMapLoadsWithItsCosts) {
  TempFolder folder;
  const CostGrid grid = load_grid(folder.write("a.csv", "# gridpath: cells=costs\n1,0\n2.5,1\n"));
  EXPECT_EQ(grid.costs, (std::vector<double>{1, wall, 2.5, 1}));
  EXPECT_EQ(load_grid(folder.write("b.csv", "1,0,3\n"), {.numbers_are_costs = true}).costs,
            (std::vector<double>{1, wall, 3}));
  EXPECT_EQ(load_grid(folder.write("c.csv", "sea,mud\n"), {.legend = "sea=wall,mud=4"}).costs,
            (std::vector<double>{wall, 4}));
}

TEST(Pathfinder, AReadersAdviceNamesNoFlag) {
  TempFolder folder;
  EXPECT_THAT(error_of([&] { std::ignore = load_grid(folder.write("a.csv", "0,3\n")); }),
              testing::AllOf(testing::HasSubstr("LoadOptions::numbers_are_costs"),
                             testing::Not(testing::HasSubstr("--"))));
}

TEST(Pathfinder, TwoThreadsShareItBetweenChanges) {
  Pathfinder pathfinder(open_field(50, 50));
  for (int column = 0; column < 10; ++column) {
    pathfinder.set_cost({column, 25}, wall);
    const auto ask_often = [&] {
      Search search(pathfinder);
      for (int row = 0; row < 25; ++row) {
        EXPECT_EQ(search.find({0, row}, {0, 49}), Status::found);
      }
    };
    const std::jthread other(ask_often);
    ask_often();
  }
}

}  // namespace

}  // namespace gridpath
