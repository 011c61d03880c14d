#include <thread>

#include "grid/area.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

TEST(CoreContract, PathsAreLegalAndThePromiseHolds) {
  play_with_each({}, 24, [](const AlgorithmInfo& algorithm, Playground& ground) {
    Search search(Pathfinder(ground.grid.cost_grid(), algorithm.name, ground.rules));
    for (int number = 0; number < 8; ++number) {
      const Query query = ground.any_query();
      ASSERT_EQ(
          ground.fault_of(search, search.find(query.start, query.goal), query, algorithm.promise),
          "");
      if (const double cost = search.cost(); allows_any_angle(ground.rules)) {
        search.smooth();
        ASSERT_EQ(ground.fault_of(search, search.advance(0), query), "");
        ASSERT_LE(search.cost(), cost * (1 + 1e-9));
      }
    }
  });
}

TEST(CoreContract, OtherUnitsAreWallsWhileTheyAndTheMapChange) {
  play_with_each({}, 5, [](const AlgorithmInfo& algorithm, Playground& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(), algorithm.name, ground.rules);
    Search search(pathfinder);
    for (int number = 0; number < 5; ++number) {
      if (const CellCost change{ground.any_cell(), ground.any_cost()};
          algorithm.has(Feature::update)) {
        pathfinder.set_cost(change.cell, change.cost);
        ground.grid.set_cost(change.cell, change.cost);
      }
      const Query query = ground.any_query();
      Playground seen = ground;
      Occupancy occupancy;
      occupancy.occupy(query.start);
      for (int other = 0; other < number * 9; ++other) {
        const Point cell = ground.any_cell();
        occupancy.reserve(cell, other % 3 == 0 ? "we" : "they");
        if (other % 3 != 0 && !square_at(query.start, ground.rules.unit_size).contains(cell)) {
          seen.grid.set_cost(cell, wall);
        }
      }
      const Status status =
          search.find(query.start, query.goal, {.occupancy = &occupancy, .unit = "we"});
      ASSERT_EQ(seen.fault_of(search, status, query, algorithm.promise), "");
      ASSERT_EQ(
          ground.fault_of(search, search.find(query.start, query.goal), query, algorithm.promise),
          "");
    }
  });
}

TEST(CoreQueries, AutoGivesPartialPathsAndKeepsToALimit) {
  Search search{Pathfinder(level_of(9, 1))};
  EXPECT_EQ(search.find({0, 0}, {8, 0}, {.partial = true, .max_expanded = 3}), Status::partial);
  EXPECT_EQ(search.directions(), "3E");
  EXPECT_EQ(search.find({0, 0}, {8, 0}, {.max_expanded = 0}), Status::gave_up);
  EXPECT_EQ(search.reason(), "there is a path, but the search ended before it found one");
  search.start({0, 0}, {8, 0});
  EXPECT_EQ(search.stop(), Status::gave_up);
}

TEST(CoreQueries, AFailureHasAReason) {
  Search search(Pathfinder(CostGrid{2, 2, {1, wall, wall, 1}}));
  EXPECT_EQ(search.find({0, 0}, {1, 1}), Status::no_path);
  EXPECT_EQ(search.reason(),
            "the start lies in region 1 (1 cell) and the goal in region 2 (1 cell), of 2; "
            "corners=allow would pass");
  search.find({0, 0}, {1, 0});
  EXPECT_EQ(search.reason(), "the goal 1,0 is a wall");
  search.find({0, 0}, {0, 0});
  EXPECT_EQ(search.reason(), "");
}

TEST(CoreQueries, TheReasonNamesUnitsThatBarTheWay) {
  Search search{Pathfinder(level_of(3, 1))};
  Occupancy others;
  others.occupy({1, 0});
  EXPECT_EQ(search.find({0, 0}, {2, 0}, {.occupancy = &others}), Status::no_path);
  EXPECT_EQ(search.reason(), "occupied or reserved cells bar every way");
}

TEST(CoreQueries, ErrorsHaveAKind) {
  const CostGrid level = level_of(4, 4);
  const auto making = [&](const char* algorithm, Rules rules = {},
                          const PrepareOptions& options = {}) {
    return kind_of([&] { static_cast<void>(Pathfinder(level, algorithm, rules, options)); });
  };
  EXPECT_EQ(making("astr"), ErrorKind::bad_input);
  EXPECT_EQ(making("jps-plus", {Moves::four}), ErrorKind::unsupported);
  EXPECT_EQ(making("jps", {}, {.needs = {{Feature::partial}}}), ErrorKind::unsupported);
  EXPECT_EQ(making("astar", {Moves::four}, {.smooths = true}), ErrorKind::unsupported);
  EXPECT_EQ(making("hub:memory=0"), ErrorKind::too_large);
  Search search(Pathfinder(level, "hub"));
  EXPECT_EQ(kind_of([&] { search.find({0, 0}, {4, 0}); }), ErrorKind::outside_map);
  EXPECT_EQ(kind_of([&] { search.find({0, 0}, {3, 0}, {.partial = true}); }),
            ErrorKind::unsupported);
}

TEST(CoreQueries, TwoThreadsShareALazyIndexAndRegionsInDoubt) {
  Pathfinder pathfinder(level_of(60, 60), "astar", {}, {.is_lazy = true});
  for (const double cost : {1.0, wall, 1.0, wall}) {
    pathfinder.fill({{30, 0}, 1, 59}, wall);
    pathfinder.set_cost({30, 59}, cost);
    const auto ask = [&] {
      EXPECT_EQ(Search(pathfinder).find({0, 0}, {59, 0}),
                cost == 1 ? Status::found : Status::no_path);
    };
    std::thread other(ask);
    ask();
    other.join();
  }
}

}  // namespace
}  // namespace gridpath
