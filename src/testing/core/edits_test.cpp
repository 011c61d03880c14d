#include <array>

#include "grid/area.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

TEST(CoreContract, AnswersAreRightAfterEveryKindOfEdit) {
  play_with_each({Feature::update}, 12, [](const AlgorithmInfo& algorithm, Playground& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(),
                          algorithm.name == "hpa" ? "hpa:cluster=5" : algorithm.name, ground.rules);
    Search search(pathfinder);
    for (int round = 0; round < 20; ++round) {
      ground.edit(pathfinder, round % 7);
      const Area area = square_at(ground.any_cell(), round % 9).grown(0, 0, ground.grid.extent());
      const double cost = round % 2 == 0 ? wall : ground.any_cost();
      for_each_point(area, [&](Point cell) { ground.grid.set_cost(cell, cost); });
      pathfinder.fill({area.first, area.extent().width, area.extent().height}, cost);
      const Query query = ground.any_query();
      ASSERT_EQ(
          ground.fault_of(search, search.find(query.start, query.goal), query, algorithm.promise),
          "");
    }
  });
}

TEST(CoreContract, ASlicedSearchEndsLegallyThoughCellsChangeInEveryFrame) {
  play_with_each(
      {Feature::update, Feature::slice}, 30,
      [](const AlgorithmInfo& algorithm, Playground& ground) {
        Pathfinder pathfinder(ground.grid.cost_grid(), algorithm.name, ground.rules);
        Search search(pathfinder);
        for (int round = 0; round < 8; ++round) {
          const Query query = ground.any_query();
          const bool is_partial = algorithm.has(Feature::partial) && round % 2 == 1;
          search.start(query.start, query.goal,
                       {.partial = is_partial, .max_expanded = round > 5 ? 60 : UINT64_MAX});
          Status status = Status::searching;
          for (int frame = 0; status == Status::searching; ++frame) {
            ASSERT_LT(frame, 8 * ground.grid.extent().cell_count() + 50);
            ground.edit(pathfinder, 1 + (round * 3));
            status = search.advance(1 + round);
          }
          // A search that has no limit and is not partial must find a path if one exists, though
          // not necessarily the shortest.
          const bool must_be_complete = round <= 5 && status != Status::partial;
          ASSERT_EQ(ground.fault_of(search, status, query,
                                    must_be_complete
                                        ? std::optional(Promise{Quality::any_angle, unbounded})
                                        : std::nullopt),
                    "");
          ASSERT_TRUE(round <= 5 || search.expanded() <= 60);
        }
      });
}

TEST(CoreEdits, ASlicedSearchEndsBetweenTwoDoorsThatTakeTurns) {
  for (int budget = 1; budget < 12; ++budget) {
    Pathfinder pathfinder(level_of(21, 21), "astar");
    pathfinder.fill({{10, 0}, 1, 21}, wall);
    pathfinder.set_cost({10, 0}, 1);
    Search search(pathfinder);
    search.start({0, 10}, {20, 10});
    int open_row = 0;
    for (int frame = 0; search.advance(budget) == Status::searching; ++frame) {
      ASSERT_LT(frame, (4 * 441 / budget) + 30);
      open_row = 20 - open_row;
      pathfinder.set_costs(
          std::array{CellCost{{10, open_row}, 1}, CellCost{{10, 20 - open_row}, wall}});
    }
    EXPECT_EQ(std::ranges::count(search.path(), Point{10, open_row}), 1) << budget;
  }
}

TEST(CoreEdits, ChangesElsewhereCostASlicedSearchOneFrame) {
  Pathfinder pathfinder(level_of(200, 3), "dijkstra");
  Search search(pathfinder);
  search.start({0, 0}, {100, 0});
  int frames = 1;
  for (; search.advance(10) == Status::searching; ++frames) {
    pathfinder.set_cost({199, 2}, frames % 2 == 0 ? 1 : wall);
  }
  EXPECT_EQ(search.cost(), 100);
  EXPECT_EQ(frames, 1 + ((search.expanded() + 9) / 10));
}

TEST(CoreEdits, AnUnreachableGoalCostsNoWholeSearchBetweenEdits) {
  constexpr int side = 512;
  Pathfinder pathfinder(level_of(side, side), "astar");
  Search search(pathfinder);
  Random random(test_seed(1));
  std::uint64_t expanded = 0;
  for (int row = 0; row < side; ++row) {
    pathfinder.set_cost({500, row}, wall);
  }
  for (int edit = 0; edit < 1000; ++edit) {
    pathfinder.set_cost({random.between(2, 499), random.below(side)},
                        std::array{wall, wall, 1.0, 3.0}[edit % 4]);
    ASSERT_EQ(search.find({0, 0}, {511, 511}), Status::no_path);
    expanded += search.expanded();
  }
  EXPECT_LT(expanded, side * side / 10) << "all of them together";
}

TEST(CoreEdits, AnAnswerIsNeitherSmoothedNorExplainedOnAnotherMap) {
  Pathfinder pathfinder(level_of(9, 1));
  Search search(pathfinder);
  search.find({0, 0}, {8, 0});
  pathfinder.set_cost({4, 0}, wall);
  EXPECT_EQ(kind_of([&] { search.smooth(); }), ErrorKind::bad_input);
  ASSERT_EQ(search.find({0, 0}, {8, 0}), Status::no_path);
  pathfinder.set_cost({4, 0}, 1);
  EXPECT_EQ(search.reason(), "the map has changed since the search");
}

TEST(CoreEdits, ASlicedSearchKeepsItsBudgetWhenAutoPicksAgain) {
  Pathfinder pathfinder(level_of(200, 200));
  for (int x = 10; x < 200; x += 20) {
    pathfinder.fill({{x, x % 40 == 10 ? 0 : 1}, 1, 199}, wall);
  }
  Search search(pathfinder);
  search.start({0, 0}, {199, 199});
  // Each edit breaks the path further on, so that jps is still repairing it when the map gains
  // terrain costs.
  for (int frame = 0; frame < 8; ++frame) {
    ASSERT_EQ(search.advance(5), Status::searching);
    pathfinder.fill({{11 + (20 * frame), 100}, 18, 1}, wall);
    pathfinder.fill({{12 + (20 * frame), 110}, 18, 1}, wall);
  }
  std::vector<CellCost> terrain;
  for_each_point(Extent{200, 200}, [&](Point cell) {
    terrain.push_back({cell, pathfinder.cost(cell) + ((cell.x + cell.y) % 3)});
  });
  pathfinder.set_costs(terrain);
  EXPECT_EQ(pathfinder.resolved(), "sweep");
  for (int frame = 0; frame < 400; ++frame) {
    pathfinder.set_cost({199, 0}, frame % 2 == 0 ? wall : 1);
    ASSERT_EQ(search.advance(5), Status::searching);
  }
}

TEST(CoreEdits, AutoGivesUpAnIndexThatCannotFollowAnEdit) {
  Pathfinder pathfinder(GridView(level_of(20, 20)), "auto", {}, {.expected_queries = 1'000'000});
  Search search(pathfinder);
  Field field(pathfinder);
  field.compute(Flow::to, std::array{Point{19, 0}});
  EXPECT_EQ(search.find({0, 0}, {19, 0}), Status::found);
  EXPECT_EQ(search.resolved(), "hub");
  EXPECT_EQ(search.find({0, 0}, {19, 0}, {.partial = true, .max_expanded = 3}), Status::partial);
  EXPECT_EQ(search.resolved(), "astar");
  pathfinder.fill({{10, 0}, 1, 20}, wall);
  EXPECT_EQ(search.find({0, 0}, {19, 0}), Status::no_path);
  EXPECT_EQ(search.resolved(), "jps");
  field.mend();
  EXPECT_EQ(field.cost({0, 0}), wall);
}

TEST(CoreEdits, AutoLeavesJumpPointsOnceMuchOfTheMapIsTerrain) {
  Pathfinder pathfinder(level_of(60, 60));
  Search search(pathfinder);
  pathfinder.set_cost({5, 5}, 0.5);
  EXPECT_EQ(pathfinder.resolved(), "jps");
  pathfinder.fill({{20, 0}, 20, 60}, 3);
  EXPECT_EQ(pathfinder.resolved(), "sweep");
  ASSERT_EQ(search.find({0, 30}, {59, 30}), Status::found);
  EXPECT_EQ(search.cost(), 39 + (20 * 3));
}

TEST(CoreEdits, PlacingLandmarksAfreshCanBeCancelled) {
  bool goes_on = true;
  Pathfinder pathfinder(level_of(9, 9), "astar:landmarks=2", {},
                        {.on_progress = [&](double) { return goes_on; }});
  goes_on = false;
  EXPECT_EQ(kind_of([&] { pathfinder.refresh(); }), ErrorKind::cancelled);
  EXPECT_EQ(Search(pathfinder).find({0, 0}, {8, 8}), Status::found);
}

TEST(CoreEdits, ABadListChangesNothing) {
  Pathfinder pathfinder(level_of(3, 3), "astar");
  const auto setting = [&](CellCost last) {
    return kind_of([&] { pathfinder.set_costs(std::array{CellCost{{0, 0}, wall}, last}); });
  };
  EXPECT_EQ(setting({{3, 0}, 1}), ErrorKind::outside_map);
  EXPECT_EQ(setting({{1, 0}, -2}), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { pathfinder.fill({{0, 0}, INT32_MAX, 1}, wall); }),
            ErrorKind::outside_map);
  EXPECT_EQ(pathfinder.cost({0, 0}), 1);
}

TEST(CoreEdits, AMapOutgrowsAByteACell) {
  Pathfinder pathfinder(level_of(400, 1), "astar");
  Search search(pathfinder);
  double sum = 0;
  for (int x = 1; x < 400; ++x) {
    pathfinder.set_cost({x, 0}, x);
    search.find({0, 0}, {x, 0});
    ASSERT_EQ(search.cost(), sum += x);
  }
}

}  // namespace
}  // namespace gridpath
