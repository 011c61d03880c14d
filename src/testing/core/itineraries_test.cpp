#include <algorithm>
#include <array>

#include "check/reference_search.hpp"
#include "check/sight_rule.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

Itinerary any_course(Playground& ground, const AlgorithmInfo& algorithm) {
  Itinerary itinerary{.via = ground.any_places(ground.random.below(3)),
                      .goals = ground.any_places(1)};
  if (algorithm.has(Feature::goals)) {
    itinerary.goals = ground.any_places(std::array{1, 1, 2, 9}[ground.random.below(4)]);
    itinerary.within = std::array{0, 0, 1, 4, 50}[ground.random.below(5)];
  }
  return itinerary;
}

std::vector<std::string> every_choice() {
  std::vector<std::string> choices{"astar:weight=1.5", "astar:heuristic=euclidean",
                                   "astar:landmarks=3", "hpa:cluster=5"};
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    if (algorithm.name != "plugin") {
      choices.emplace_back(algorithm.name);
    }
  }
  return choices;
}

TEST(CoreCourses, EveryAlgorithmKeepsItsPromiseUnderEveryRuleThatItTakes) {
  for (const std::string& choice : every_choice()) {
    play_under_any_rules(choice, choice == "cpd" ? 6 : 24, [&](Playground& ground) {
      const AlgorithmInfo algorithm = describe_algorithm(choice, ground.rules);
      Pathfinder pathfinder(ground.grid.cost_grid(), choice, ground.rules);
      Search search(pathfinder);
      for (int round = 0; round < 4; ++round) {
        const Point start = ground.any_places(1).front();
        const Itinerary itinerary =
            round == 0 ? Itinerary{.goals = ground.any_places(1)} : any_course(ground, algorithm);
        const Status status = search.find_nearest(
            start, itinerary.goals, {.within = itinerary.within, .via = itinerary.via});
        ASSERT_EQ(ground.fault_of(search, status, start, itinerary, algorithm.promise), "");
        ASSERT_TRUE(status != Status::found ||
                    longer_side(search.goal() - search.path().back()) <= itinerary.within);
        ASSERT_EQ(search.reason().empty(), status == Status::found);
        if (const double cost = search.cost(); allows_any_angle(ground.rules)) {
          search.smooth();
          ASSERT_EQ(ground.fault_of(search, status, start, itinerary), "");
          ASSERT_LE(search.cost(), cost * (1 + 1e-9));
        }
        if (algorithm.has(Feature::update)) {
          ground.edit(pathfinder, 5);
        }
      }
    });
  }
}

TEST(CoreCourses, ASlicedSearchEndsLegallyThoughCellsChangeInEveryFrame) {
  play_under_any_rules("auto", 60, [](Playground& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(), "auto", ground.rules);
    Search search(pathfinder);
    const Point start = ground.any_places(1).front();
    const Itinerary itinerary = any_course(ground, describe_algorithm("auto"));
    search.start_nearest(start, itinerary.goals,
                         {.within = itinerary.within, .via = itinerary.via});
    Status status = Status::searching;
    for (int frame = 0; status == Status::searching; ++frame) {
      ASSERT_LT(frame, 20'000);
      ground.edit(pathfinder, 2);
      status = search.advance(40);
    }
    ASSERT_EQ(
        ground.fault_of(search, status, start, itinerary, Promise{Quality::any_angle, unbounded}),
        "");
  });
}

TEST(CoreCourses, ASlicedLegOnTerrainIsSearchedAgainIfACellClosesBehindIt) {
  CostGrid level = level_of(30, 2);
  std::fill_n(level.costs.begin() + 30, 30, 2);
  Pathfinder pathfinder(level, "astar", {.moves = Moves::four});
  Search search(pathfinder);
  search.start({0, 0}, {29, 0}, {.via = std::array{Point{25, 0}}});
  // The first edit restarts the search, and the search continues through the second edit.
  for (const Point cell : {Point{29, 1}, Point{3, 0}}) {
    ASSERT_EQ(search.advance(10), Status::searching);
    pathfinder.set_cost(cell, wall);
  }
  ASSERT_EQ(search.advance(10'000), Status::found);
  EXPECT_EQ(search.directions(), "2E 1S 2E 1N 25E");
  EXPECT_EQ(search.cost(), 34);
}

TEST(CoreCourses, TheHeadingInWhichACellIsPassedIsChosenForTheWholePath) {
  // Two paths to the waypoint 1,1 cost the same, and the turn onto the next leg decides between
  // them.
  Search search(Pathfinder(level_of(4, 4), "astar", {.moves = Moves::four, .turn_cost = 10}));
  search.find({0, 0}, {3, 1}, {.via = std::array{Point{1, 1}}});
  EXPECT_EQ(search.directions(), "1S 3E");
  search.find({0, 0}, {1, 3}, {.via = std::array{Point{1, 1}}});
  EXPECT_EQ(search.directions(), "1E 3S");
  EXPECT_EQ(search.cost(), 14);
}

TEST(CoreCourses, APartialPathEndsNearestToAnyGoal) {
  Search search(Pathfinder(CostGrid{9, 1, {1, 1, wall, 1, 1, 1, 1, wall, 1}}));
  EXPECT_EQ(search.find_nearest({4, 0}, std::array{Point{0, 0}, Point{8, 0}}, {.partial = true}),
            Status::partial);
  EXPECT_EQ(search.directions(), "2E");
  EXPECT_EQ(search.goal(), (Point{8, 0}));
  EXPECT_EQ(search.resolved(), "astar");
}

TEST(CoreCourses, WhatCannotBeAskedIsRefused) {
  const CostGrid level = level_of(4, 4);
  Search search(Pathfinder(level, "jps"));
  const std::array two{Point{1, 1}, Point{4, 0}};
  EXPECT_EQ(kind_of([&] { search.find_nearest({0, 0}, {}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { search.find_nearest({0, 0}, two); }), ErrorKind::unsupported);
  EXPECT_EQ(kind_of([&] { search.find({0, 0}, {1, 1}, {.via = two}); }), ErrorKind::outside_map);
  EXPECT_EQ(kind_of([&] { search.find({0, 0}, {1, 1}, {.within = -1}); }), ErrorKind::bad_input);
  const auto making = [&](const char* algorithm, Rules rules) {
    return kind_of([&] { static_cast<void>(Pathfinder(level, algorithm, rules)); });
  };
  EXPECT_EQ(making("hub", {.turn_cost = 1}), ErrorKind::unsupported);
  EXPECT_EQ(making("jps-plus", {.diagonal_cost = 1}), ErrorKind::unsupported);
  EXPECT_EQ(making("jps-plus", {.clearance = {3, 1}}), ErrorKind::unsupported);
  EXPECT_EQ(making("auto", {.radius = std::nan("")}), ErrorKind::bad_input);
  EXPECT_EQ(making("auto", {.diagonal_cost = 2.1}), ErrorKind::bad_input);
}

TEST(CoreSight, TheFirstWallIsTheNearestThatTheLineTouches) {
  play_under_any_rules("field", 40, [](Playground& ground) {
    const Pathfinder pathfinder(ground.grid.cost_grid(), "field", ground.rules);
    const StepRules rules = StepRules(ground.grid, ground.rules).with_wall_cache();
    for (int round = 0; round < 30; ++round) {
      const Query ends = ground.any_query();
      std::optional<int> nearest;
      bool is_touched = false;
      const std::optional<Point> found = pathfinder.first_wall(ends.start, ends.goal);
      for_each_touched(ends.start, ends.goal, [&](Point cell) {
        if (!rules.fits(cell)) {
          nearest = std::min(nearest.value_or(INT32_MAX), manhattan(cell - ends.start));
          is_touched = is_touched || cell == found;
        }
      });
      ASSERT_EQ(found ? std::optional(manhattan(*found - ends.start)) : std::nullopt, nearest);
      ASSERT_EQ(is_touched, found.has_value());
    }
  });
}

TEST(CoreSmoothing, AShortcutIsTakenOnlyIfItIsNoDearer) {
  CostGrid level{5, 3, std::vector<double>(15, 2)};
  Search even{Pathfinder(level)};
  even.find({0, 0}, {4, 1});
  even.smooth();
  EXPECT_DOUBLE_EQ(even.cost(), 2 * std::sqrt(17));
  level.costs[2] = level.costs[7] = 50;
  Search around{Pathfinder(level)};
  around.find({0, 0}, {4, 1});
  around.smooth();
  EXPECT_LT(around.cost(), 15);
  EXPECT_GT(around.turns().size(), 2U);
}

}  // namespace
}  // namespace gridpath
