#include "simulate/simulation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "check/reference_search.hpp"
#include "check/step_rules.hpp"
#include "generate/maps.hpp"
#include "generate/queries.hpp"
#include "grid/area.hpp"
#include "grid/extent.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "gridpath/basics.hpp"
#include "multiagent/crowd/state/tick_budget.hpp"
#include "search/solver.hpp"
#include "simulate/run.hpp"
#include "simulate/run_checker.hpp"
#include "simulate/world.hpp"
#include "support/random.hpp"
#include "testing/allocations.hpp"
#include "testing/arbitrary.hpp"
#include "testing/contract.hpp"
#include "testing/fixtures.hpp"
#include "testing/worlds.hpp"

namespace gridpath {
namespace {

class EveryPlanner : public testing::TestWithParam<std::string> {
 protected:
  static WorldRun run(const World& world, std::uint64_t budget = Solver::unlimited) {
    return checked_run(world, {GetParam(), budget});
  }
};

TEST_P(EveryPlanner, NoRuleIsBrokenInRandomWorlds) {
  for (std::uint64_t seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    if (World world = random_world(seed); !world.units.empty()) {
      world.pace = seed % 5 == 4 ? Pace::terrain : Pace::steps;
      if (seed % 4 == 1 && !world.events.empty()) {
        std::swap(world.events.front().build, world.events.front().close);
      }
      checked_run(world, {GetParam(), seed % 3 == 0 ? 1 + (seed % 40) : 400}, 80);
    }
  }
}

TEST_P(EveryPlanner, NoRuleIsBrokenOnAnyGraph) {
  for (std::uint64_t seed = 0; seed < 240 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    if (const IrregularWorld irregular(seed); !irregular.world.units.empty()) {
      checked_run(irregular.world, {GetParam(), seed % 5 == 0 ? 1 + (seed % 40) : 400}, 80);
    }
  }
}

TEST_P(EveryPlanner, AUnitAloneTakesAShortestPathOrIsStuck) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const IrregularWorld irregular(seed);
    World world = seed < 300 ? random_world(seed) : irregular.world;
    if (world.units.empty() || !world.units.front().goal) {
      continue;
    }
    world.units.resize(1);
    world.events.clear();
    world.units.front().period = 1;
    const UnitSpec& unit = world.units.front();
    const std::optional<double> shortest = reference_search(
        {world.grid, world.rules_for(unit.size)}, {unit.at, unit.goal.value_or(unit.at)});
    const WorldRun result = run(world);
    EXPECT_EQ(result.units[0].outcome, shortest ? UnitOutcome::arrived : UnitOutcome::stuck)
        << seed;
    // A unit that is stuck has taken a shortest path to where it ends.
    const std::optional<double> walked = reference_search({world.grid, world.rules_for(unit.size)},
                                                          {unit.at, result.units[0].path.back()});
    const auto waits = static_cast<double>(result.units[0].waits);
    EXPECT_NEAR(result.sum_of_costs, shortest.value_or(walked.value_or(wall) + waits), 1e-5)
        << seed;
    EXPECT_LE(waits, 1) << seed;
  }
}

TEST_P(EveryPlanner, AUnitGetsThroughDoorsThatTakeTurnsSideBySide) {
  const std::vector<std::string> rows{"...........", ".....#.....", ".....#.....", ".....#.....",
                                      ".....#.....", ".....#.....", "..........."};
  for (const int half : {1, 2, 3, 5, 7, 40}) {
    const World world =
        world_of(rows, {{"a", {0, 3}, 1, Point{10, 3}}},
                 {{0, 2 * half, {{5, 0}}, {{5, 6}}}, {half, 2 * half, {{5, 6}}, {{5, 0}}}});
    EXPECT_TRUE(all_succeed(run(world))) << half;
    EXPECT_TRUE(half < 3 || all_succeed(run(world, 5))) << half;
  }
}

TEST_P(EveryPlanner, AUnitGetsThroughDoorsThatAreNeverOpenTogether) {
  for (const int half : {1, 4, 50}) {
    const World world =
        world_of({"...#....#..."}, {{"a", {0, 0}, 1, Point{11, 0}}},
                 {{0, 2 * half, {{8, 0}}, {{3, 0}}}, {half, 2 * half, {{3, 0}}, {{8, 0}}}});
    EXPECT_TRUE(all_succeed(run(world))) << half;
  }
}

TEST_P(EveryPlanner, ACellClosesOnlyWhenItsUnitHasLeft) {
  const WorldRun result = run(
      world_of({"....."}, {{"first", {1, 0}, 1, Point{4, 0}}, {"second", {0, 0}, 1, Point{3, 0}}},
               {{0, 0, {{1, 0}}}}));
  EXPECT_EQ(result.units[0].cost, 3);
  EXPECT_EQ(result.units[1].outcome, UnitOutcome::stuck);
  EXPECT_EQ(result.units[1].reason, "its way is closed at 1,0");
}

TEST_P(EveryPlanner, AnIdleUnitIsNamedAsTheReason) {
  const WorldRun result =
      run(world_of({"....."}, {{"a", {0, 0}, 1, Point{4, 0}}, {"rock", {2, 0}}}));
  EXPECT_EQ(result.units[0].reason, "'rock' is in its way at 2,0");
  EXPECT_EQ(result.units[1].outcome, UnitOutcome::idle);
  EXPECT_LT(result.ticks, 5);
}

TEST_P(EveryPlanner, OfTwoUnitsWithOneGoalOneIsStuck) {
  const WorldRun result = run(world_of(
      {"......", "......"}, {{"a", {0, 0}, 1, Point{2, 0}}, {"b", {5, 0}, 1, Point{2, 0}}}));
  EXPECT_EQ(result.units[0].outcome, UnitOutcome::arrived);
  EXPECT_EQ(result.units[1].outcome, UnitOutcome::stuck);
  EXPECT_EQ(result.units[1].reason, "'a' stands on its goal 2,0");
}

TEST_P(EveryPlanner, AChaserWaitsForItsRangeAndSeldomReplans) {
  const std::vector<std::string> rows(24, std::string(60, '.'));
  const WorldRun result =
      run(world_of(rows, {{"hare", {10, 0}, 1, Point{59, 0}},
                          {.name = "fox", .at = {20, 23}, .quarry = 0, .range = 25},
                          {.name = "sleeper", .at = {0, 23}, .quarry = 0, .range = 3}}));
  EXPECT_EQ(result.units[1].path[8], (Point{20, 23}));
  EXPECT_NE(result.units[1].path[9], (Point{20, 23}));
  EXPECT_EQ(result.units[1].outcome, UnitOutcome::caught);
  EXPECT_LT(result.units[1].replans, 10);
  EXPECT_EQ(result.units[2].outcome, UnitOutcome::idle);
}

TEST_P(EveryPlanner, NoUnitStarvesOnTheSmallestBudget) {
  World world = world_of(std::vector<std::string>(12, std::string(12, '.')), {},
                         {{0, 4, {{5, 11}}}, {2, 4, {}, {{5, 11}}}});
  for (int row = 0; row < 10; ++row) {
    world.units.push_back({std::to_string(row), {0, row}, 1, Point{11, row}});
  }
  EXPECT_TRUE(all_succeed(run(world, 1)));
}

TEST_P(EveryPlanner, OfTwoChasersInACorridorTheFirstCatches) {
  for (const int first : {0, 1}) {
    const WorldRun result =
        run(world_of({".........."}, {{"prey", {9, 0}},
                                      {.name = "a", .at = {first, 0}, .quarry = 0},
                                      {.name = "b", .at = {1 - first, 0}, .quarry = 0}}));
    EXPECT_EQ(result.units[2 - first].outcome, UnitOutcome::caught);
    EXPECT_EQ(result.units[1 + first].reason, "it has no way to a free cell beside 'prey'");
  }
}

TEST_P(EveryPlanner, TwoThatChaseEachOtherMeet) {
  for (int side = 2; side < 10; ++side) {
    EXPECT_TRUE(
        all_succeed(run(world_of(std::vector<std::string>(side, std::string(side, '.')),
                                 {{.name = "a", .at = {0, 0}, .quarry = 1},
                                  {.name = "b", .at = {side - 1, side - 1}, .quarry = 0}}))))
        << side;
  }
}

TEST_P(EveryPlanner, AStalledRunLastsUntilItsLastEvent) {
  const WorldRun result = run(world_of(
      {"....."}, {{"a", {0, 0}, 1, Point{4, 0}}, {"rock", {2, 0}}, {"b", {3, 0}, 1, Point{4, 0}}},
      {{.tick = 500, .new_goal = NewGoal{2, {4, 0}}}}));
  EXPECT_EQ(result.ticks, 500);
}

TEST_P(EveryPlanner, OneExpansionATickGetsThroughAnAirlock) {
  EXPECT_TRUE(all_succeed(run(world_of({"..#.#.."}, {{"a", {0, 0}, 1, Point{6, 0}}},
                                       {{0, 10, {{4, 0}}, {{2, 0}}}, {5, 10, {{2, 0}}, {{4, 0}}}}),
                              1)));
}

TEST_P(EveryPlanner, AUnitWaitsAtADoorRatherThanBehindOneThatHasArrived) {
  const World world = world_of({".........", ".#######.", ".#######.", ".#######.", "........."},
                               {{"a", {4, 0}, 1, Point{0, 4}}, {"b", {0, 3}, 1, Point{0, 3}}},
                               {{3, 12, {{8, 3}}}, {12, 12, {}, {{8, 3}}}});
  EXPECT_TRUE(all_succeed(run(world)));
}

TEST_P(EveryPlanner, ADeadlockEndsThoughADoorSwingsAndTheBudgetIsSmall) {
  const WorldRun result =
      run(world_of({".....#."}, {{"a", {0, 0}, 1, Point{4, 0}}, {"b", {4, 0}, 1, Point{0, 0}}},
                   {{0, 4, {{6, 0}}}, {2, 4, {}, {{6, 0}}}}),
          5);
  EXPECT_EQ(result.units[0].outcome, UnitOutcome::stuck);
}

TEST_P(EveryPlanner, SwingingDoorsTakeNoMemoryAsTimeGoesBy) {
  World world = world_of({"..", "##"}, {{"a", {0, 0}, 1, Point{1, 0}}}, {{.tick = 5000}});
  const std::vector<Point> doors{{0, 1}, {1, 1}};
  const auto peak_of_run = [&] {
    return peak_heap_bytes([&] { EXPECT_EQ(simulate(world, {{GetParam()}}).ticks, 5000); });
  };
  const std::size_t without_doors = peak_of_run();
  world.events.push_back({0, 2, {}, doors});
  world.events.push_back({1, 2, doors});
  EXPECT_LT(peak_of_run(), without_doors + 20'000);
}

TEST_P(EveryPlanner, AStoppedRunIsTheStartOfTheWholeOne) {
  const World world = world_of({".........."}, {{"a", {1, 0}, 1, Point{9, 0}}, {"rock", {0, 0}}});
  const std::vector<Point> whole = run(world).units[0].path;
  std::set<int> lengths;
  for (int limit = 0; limit < 200; ++limit) {
    int asked = 0;
    const WorldRun stopped =
        simulate(world, {.planner = {GetParam()}, .should_stop = [&] { return ++asked > limit; }});
    EXPECT_EQ(check_run(world, stopped), std::nullopt);
    EXPECT_EQ(stopped.is_interrupted, stopped.ticks < 8);
    EXPECT_EQ(stopped.units[0].outcome,
              stopped.ticks < 8 ? UnitOutcome::interrupted : UnitOutcome::arrived);
    EXPECT_EQ(stopped.units[1].outcome, UnitOutcome::idle);
    EXPECT_EQ(stopped.units[0].path.back(), whole.at(stopped.ticks));
    lengths.insert(stopped.ticks);
  }
  EXPECT_EQ(lengths.size(), 9U);
}

TEST_P(EveryPlanner, AStopIsHeardInTheMiddleOfALongSearch) {
  World world{Grid({300, 900}, 2), {}};
  for_each_point(world.grid.extent(),
                 [&](Point cell) { world.grid.set_cost(cell, 1 + (cell.x % 3)); });
  for_each_point(Area{{150, 0}, {151, 899}}, [&](Point cell) { world.grid.set_cost(cell, wall); });
  for (const UnitSpec& unit : {UnitSpec{"walker", {0, 0}, 1, Point{299, 0}},
                               UnitSpec{.name = "chaser", .at = {0, 0}, .quarry = 0}}) {
    world.units = {{"rock", {299, 5}}, unit};
    int asked = 0;
    const WorldRun stopped = simulate(
        world, {.planner = {GetParam(), 1'000'000}, .should_stop = [&] { return ++asked > 2; }});
    EXPECT_EQ(stopped.ticks, 0) << unit.name;
    EXPECT_EQ(stopped.expanded, 2 * multiagent::TickBudget::slice) << unit.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Planners, EveryPlanner,
                         testing::Values("reserve", "traffic", "repair", "dstar"), test_name);

TEST(Simulation, TheOverlayRoutesACrowdOnTerrainWithinABudget) {
  World world{Grid({90, 60}), {}};
  for_each_point(world.grid.extent(), [&](Point cell) {
    world.grid.set_cost(cell, 1 + (((cell.x / 7) + (cell.y / 5)) % 3));
  });
  for_each_point(Area{{45, 0}, {46, 55}}, [&](Point cell) { world.grid.set_cost(cell, wall); });
  for (int row = 0; row < 12; ++row) {
    const int x = row % 2 == 0 ? 1 : 88;
    world.units.push_back({std::to_string(row), {x, 4 * row}, 1, Point{89 - x, (4 * row) + 1}});
  }
  world.events = {{20, 0, {{45, 55}, {45, 56}}, {{45, 20}, {45, 21}}}};
  const WorldRun by_overlay = simulate(world, {.planner = {"repair:algorithm=overlay", 100}});
  const WorldRun by_astar = simulate(world, {.planner = {"repair", 100}});
  EXPECT_EQ(check_run(world, by_overlay), std::nullopt);
  for (const UnitRun& unit : by_overlay.units) {
    EXPECT_EQ(unit.outcome, UnitOutcome::arrived);
  }
  EXPECT_LE(by_overlay.max_tick_expanded, 100U);
  EXPECT_LT(by_overlay.ticks, by_astar.ticks);
  EXPECT_LT(2 * by_overlay.expanded, by_astar.expanded);
}

TEST(Simulation, AReplayHasEachDoorThatOpensOrCloses) {
  const World world = world_of({"...#"}, {{"a", {0, 0}, 1, Point{2, 0}}},
                               {{0, 0, {{0, 0}}, {{3, 0}}}, {2, 0, {{3, 0}}}});
  std::string changes;
  for (const DoorChange& change : simulate(world, {.keeps_plans = true}).door_changes) {
    changes += std::to_string(change.tick) + (change.is_closed ? " closes " : " opens ") +
               to_string(change.cell) + "; ";
  }
  EXPECT_EQ(changes, "0 opens 3,0; 1 closes 0,0; 2 closes 3,0; ");
}

TEST(Reserve, UnitsPassInACorridorWhereverItsPassingPlaceIs) {
  for (const int length : {3, 7, 30}) {
    for (int place = 1; place + 1 < length; ++place) {
      std::vector<std::string> rows{std::string(length, '#'), std::string(length, '.')};
      rows[0][place] = '.';
      const Point east{length - 1, 1};
      const WorldRun run =
          checked_run(world_of(rows, {{"a", {0, 1}, 1, east}, {"b", east, 1, Point{0, 1}}}), {});
      EXPECT_TRUE(all_succeed(run)) << length << ' ' << place;
      EXPECT_LE(run.sum_of_costs, 3 * length + 2) << length << ' ' << place;
    }
  }
}

TEST(Reserve, AUnitThatHasArrivedStepsAsideAndComesBack) {
  const WorldRun run = checked_run(
      world_of({"##.##", "....."}, {{"a", {0, 1}, 1, Point{4, 1}}, {"b", {2, 1}, 1, Point{2, 1}}}),
      {});
  EXPECT_TRUE(all_succeed(run));
  EXPECT_EQ(run.sum_of_costs, 7);
}

TEST(Reserve, ARowOfUnitsIsTurnedAround) {
  World world = world_of({"###.###", ".......", "###.###", "###.###"}, {});
  for (const int column : {0, 1, 5, 6}) {
    world.units.push_back({std::to_string(column), {column, 1}, 1, Point{6 - column, 1}});
  }
  EXPECT_TRUE(all_succeed(checked_run(world, {})));
}

TEST(Reserve, ACorridorWithoutAPassingPlaceEndsTheRun) {
  const WorldRun run = checked_run(
      world_of({"......"}, {{"a", {0, 0}, 1, Point{5, 0}}, {"b", {5, 0}, 1, Point{0, 0}}}), {});
  EXPECT_EQ(run.units[0].outcome, UnitOutcome::stuck);
  EXPECT_LT(run.ticks, 20);
}

TEST(Repair, ThePartBeforeTheCutIsKept) {
  const World world = world_of({".......", ".#####.", "......."}, {{"a", {0, 0}, 1, Point{6, 0}}},
                               {{1, 0, {{5, 0}}}});
  for (const char* const planner :
       {"repair", "repair:algorithm=jps", "repair:algorithm=hpa", "dstar"}) {
    const UnitRun unit = checked_run(world, {planner}).units[0];
    EXPECT_EQ(unit.path[4], (Point{4, 0})) << planner;
    EXPECT_EQ(unit.cost, 18) << planner;
    EXPECT_EQ(unit.replans, 1) << planner;
  }
}

/// Every ten ticks a gate closes a few steps ahead of the unit, on each planner's path.
TEST(Dstar, ItExpandsAThirdOfWhatPlanningAfreshDoes) {
  World world{generate_map({.kind = MapKind::terrain}), {}};
  const Query query = generate_queries(world.grid, {}, 20, 1).back().query;
  world.units = {{"a", query.start, 1, query.goal}};
  for (int tick = 10; tick <= 120; tick += 10) {
    Event gates{tick};
    for (const char* const planner : {"repair", "dstar"}) {
      const Point ahead = checked_run(world, {planner}).units[0].path.at(tick + 6);
      for_each_point(square_at(ahead, 1).grown(1, 1, world.grid.extent()),
                     [&](Point cell) { gates.close.push_back(cell); });
    }
    world.events.push_back(gates);
  }
  const WorldRun reusing = checked_run(world, {"dstar"});
  const WorldRun afresh = checked_run(world, {"repair"});
  EXPECT_TRUE(all_succeed(reusing));
  EXPECT_GE(reusing.units[0].replans, 10);
  EXPECT_LE(3 * reusing.expanded, afresh.expanded);
}

}  // namespace

}  // namespace gridpath
