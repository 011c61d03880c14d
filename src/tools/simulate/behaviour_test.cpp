#include <gtest/gtest.h>

#include <set>

#include "check/reference_search.hpp"
#include "generate/maps.hpp"
#include "testing/allocations.hpp"
#include "testing/contract.hpp"
#include "testing/worlds.hpp"

namespace gridpath {
namespace {

using Placing = std::vector<std::pair<int, int>>;

Point point_of(std::pair<int, int> cell) { return {cell.first, cell.second}; }

/// Two cells' moves meet if they have the same end or the same midpoint.
bool moves_meet(Area one, Point one_step, Area other, Point other_step) {
  return any_point_of(one, [&](Point cell) {
    return any_point_of(other, [&](Point second) {
      return cell + one_step == second + other_step ||
             (cell * 2) + one_step == (second * 2) + other_step;
    });
  });
}

std::vector<Placing> successors_of(const World& world, const Placing& now) {
  std::vector<Placing> placings(1);
  const auto area_of_unit = [&](std::size_t unit) {
    return square_at(point_of(now[unit]), world.units[unit].size);
  };
  for (std::size_t unit = 0; unit < now.size(); ++unit) {
    const StepRules rules(world.grid, world.rules_for(world.units[unit].size));
    const Point at = point_of(now[unit]);
    for (const Placing& begun : std::exchange(placings, {})) {
      for_each_point(square_at(at - Point{1, 1}, 3), [&](Point to) {
        bool is_legal = to == at || rules.allows(at, to);
        for (std::size_t other = 0; other < unit; ++other) {
          is_legal = is_legal && !moves_meet(area_of_unit(unit), to - at, area_of_unit(other),
                                             point_of(begun[other]) - point_of(now[other]));
        }
        if (is_legal) {
          placings.emplace_back(begun).emplace_back(to.x, to.y);
        }
      });
    }
  }
  return placings;
}

bool can_all_arrive(const World& world) {
  Placing starts;
  Placing goals;
  for (const UnitSpec& unit : world.units) {
    starts.emplace_back(unit.at.x, unit.at.y);
    goals.emplace_back(unit.goal.value_or(unit.at).x, unit.goal.value_or(unit.at).y);
  }
  std::set<Placing> seen{starts};
  for (std::vector<Placing> open{starts}; !open.empty() && !seen.contains(goals);) {
    const Placing now = open.back();
    open.pop_back();
    for (const Placing& next : successors_of(world, now)) {
      if (seen.insert(next).second) {
        open.push_back(next);
      }
    }
  }
  return seen.contains(goals);
}

/// Adds units whose starts do not overlap, nor their goals.
void scatter_units(World& world, Random& random, std::size_t count, double large_share = 0) {
  for (std::size_t tries = 20 * count; tries > 0 && world.units.size() < count; --tries) {
    const int size = random.chance(large_share) ? 2 : 1;
    const Point at = any_cell(world.grid.extent(), random);
    const Point goal = any_cell(world.grid.extent(), random);
    const auto is_hit = [&](const UnitSpec& other) {
      return square_at(other.at, other.size).overlaps(square_at(at, size)) ||
             square_at(other.goal.value_or(at), other.size).overlaps(square_at(goal, size));
    };
    if (std::ranges::none_of(world.units, is_hit) &&
        reference_search({world.grid, world.rules_for(size)}, {at, goal})) {
      world.units.push_back({std::to_string(world.units.size()), at, size, goal});
    }
  }
}

World tiny_world(std::uint64_t seed) {
  Random random(test_seed(seed));
  World world{Grid(seed % 2 == 0 ? Extent{4, 3} : Extent{6, 2}), every_rule_set()[seed / 2 % 4]};
  for_each_point(world.grid.extent(), [&](Point cell) {
    world.grid.set_cost(cell, random.chance(0.3) ? wall : random.between(1, seed % 3 == 0 ? 3 : 1));
  });
  scatter_units(world, random, random.between(2, 4), 0.3);
  for (UnitSpec& unit : world.units) {
    unit.period = random.chance(0.15) ? 2 : 1;
    unit.priority = random.chance(0.2) ? 1 : 0;
  }
  return world;
}

class AnyPlanner : public testing::TestWithParam<std::string> {};

TEST_P(AnyPlanner, WhatAnExhaustiveSearchSolvesIsSolvedAndNothingElseIsCalledProved) {
  int solvable = 0;
  int proved = 0;
  for (std::uint64_t seed = 0; seed < 450; ++seed) {
    const World world = tiny_world(seed);
    if (world.units.empty()) {
      continue;
    }
    const WorldRun run = checked_run(world, {GetParam(), seed % 5 == 0 ? 500 : Crowd::no_budget});
    const bool is_solvable = can_all_arrive(world);
    EXPECT_EQ(all_succeed(run), is_solvable) << seed;
    EXPECT_LT(run.ticks, 10'000) << seed;
    solvable += is_solvable ? 1 : 0;
    proved += std::ranges::any_of(run.units, [](const UnitRun& unit) {
      return unit.reason.value_or("").ends_with("it is proved that not all units can arrive");
    });
  }
  EXPECT_GT(solvable, 100);
  EXPECT_GT(proved, 20);
}

/// Units at the end of a blind alley must come out, and go in again the other way round.
TEST_P(AnyPlanner, KnotsOfAnyDepthAreUntiedStepByStep) {
  for (const Moves moves : {Moves::four, Moves::eight}) {
    for (const int length : {12, 90}) {
      const std::string side = "..." + std::string(length - 3, '#');
      World world = world_of({side, std::string(length, '.'), side}, {});
      world.rules.moves = moves;
      for (int unit = 0; unit < 4; ++unit) {
        world.units.push_back(
            {std::to_string(unit), {length - 4 + unit, 1}, 1, Point{length - 1 - unit, 1}});
      }
      EXPECT_TRUE(all_succeed(checked_run(world, {GetParam(), 20'000}))) << length;
    }
  }
}

TEST_P(AnyPlanner, TwoCrowdsPassThroughOneDoorway) {
  std::vector<std::string> rows(9, "........#........");
  rows[4][8] = '.';
  World world = world_of(rows, {});
  for_each_point(Extent{2, 9}, [&](Point cell) {
    const Point across{16 - cell.x, cell.y};
    world.units.push_back({"east " + to_string(cell), cell, 1, across});
    world.units.push_back({"west " + to_string(cell), across, 1, cell});
  });
  for (const Moves moves : {Moves::four, Moves::eight}) {
    world.rules.moves = moves;
    const WorldRun run = checked_run(world, {GetParam(), 5000});
    EXPECT_TRUE(all_succeed(run));
    EXPECT_LT(run.ticks, 400);
  }
}

TEST_P(AnyPlanner, ThoseThatGatherFillTheNearestCells) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(test_seed(seed));
    World world{Grid({20, 12}), {seed % 2 == 0 ? Moves::four : Moves::eight}};
    for_each_point(world.grid.extent(),
                   [&](Point cell) { world.grid.set_cost(cell, random.chance(0.15) ? wall : 1); });
    scatter_units(world, random, 30);
    const Point goal = world.units.front().at;
    const StepRules rules(world.grid, world.rules);
    const auto distance = [&](Point cell) {
      return reference_search(rules, {cell, goal}).value_or(wall);
    };
    std::erase_if(world.units, [&](const UnitSpec& unit) { return distance(unit.at) == wall; });
    for (UnitSpec& unit : world.units) {
      unit.goal = goal;
      unit.gathers = true;
    }
    const WorldRun run = checked_run(world, {GetParam(), seed % 3 == 0 ? 100 : Crowd::no_budget});
    EXPECT_TRUE(all_succeed(run)) << seed;
    std::vector<double> all;
    for_each_point(world.grid.extent(), [&](Point cell) { all.push_back(distance(cell)); });
    std::ranges::sort(all);
    double excess = 0;
    for (std::size_t unit = 0; unit < run.units.size(); ++unit) {
      excess += distance(run.units[unit].path.back()) - all[unit];
    }
    EXPECT_NEAR(excess, 0, 1e-6) << seed;
  }
}

TEST_P(AnyPlanner, ThoseThatShareAGoalWalkUpToItThoughOnlyOneArrives) {
  World world = world_of(std::vector<std::string>(12, std::string(30, '.')), {});
  for (int row = 0; row < 12; ++row) {
    world.units.push_back({std::to_string(row), {0, row}, 1, Point{25, 6}});
  }
  const WorldRun run = checked_run(world, {GetParam()});
  EXPECT_EQ(std::ranges::count(run.units, UnitOutcome::arrived, &UnitRun::outcome), 1);
  for (const UnitRun& unit : run.units) {
    EXPECT_LE(manhattan(unit.path.back() - Point{25, 6}), 2);
  }
}

TEST_P(AnyPlanner, AMoveTakesItsUnitsPeriod) {
  const WorldRun run = checked_run(
      world_of({"........", "........"},
               {{.name = "cart", .at = {1, 0}, .goal = Point{6, 0}, .priority = 1, .period = 4},
                {"runner", {0, 0}, 1, Point{7, 0}}}),
      {GetParam()});
  EXPECT_EQ(run.units[0].cost, 20);
  EXPECT_LE(run.units[1].cost, 10);
  EXPECT_EQ(run.lower_bound, 27);
}

TEST_P(AnyPlanner, UnderABudgetUnitsStartAtOnceAndGetRoutesByPriority) {
  const Grid grid = generate_map({.kind = MapKind::terrain});
  Crowd crowd(grid.view(), {}, {GetParam()});
  World world{grid, {}};
  for (int unit = 0; unit < 60; ++unit) {
    const Point at{3 + (4 * unit), 2};
    const Point goal{3 + (4 * unit), grid.height() - 3};
    if (grid.is_free(at) && grid.is_free(goal)) {
      crowd.set_goal(crowd.add(at, {.priority = static_cast<int>(world.units.size())}), goal);
      world.units.emplace_back();
    }
  }
  ASSERT_GT(world.units.size(), 30U);
  EXPECT_GT(crowd.step(500).moved, world.units.size() * 3 / 4);
  for (int tick = 0; tick < 100; ++tick) {
    crowd.step(500);
    for (UnitId unit = 1; unit < world.units.size(); ++unit) {
      ASSERT_TRUE(crowd.state(unit - 1).status == UnitStatus::searching ||
                  crowd.state(unit).routes > 0)
          << tick;
    }
  }
  EXPECT_GT(crowd.state(static_cast<UnitId>(world.units.size() - 1)).routes, 0U);
}

/// Returns a world of two rooms, joined by doors that open and close at different intervals.
World world_with_doors(std::uint64_t seed) {
  Random random(test_seed(seed));
  World world{Grid({17, 13}), {seed % 2 == 0 ? Moves::four : Moves::eight}};
  for_each_point(Area{{8, 0}, {9, 13}}, [&](Point cell) { world.grid.set_cost(cell, wall); });
  for (int door = random.between(1, 3); door > 0; --door) {
    const Point cell{8, (4 * door) - random.between(1, 3)};
    const int every = random.between(4, 60);
    const int first = random.below(every);
    world.grid.set_cost(cell, 1);
    world.events.push_back({first, every, {cell}});
    world.events.push_back({first + random.between(1, every - 2), every, {}, {cell}});
  }
  scatter_units(world, random, random.between(1, 14));
  std::erase_if(world.units,
                [](const UnitSpec& unit) { return unit.goal.value_or(unit.at).x == 8; });
  return world;
}

/// True if the unit stands before a door on its best path, with no other unit near.
bool has_free_way_through(const World& world, const WorldRun& run, const Grid& now,
                          std::size_t unit, int tick) {
  const Point at = run.units[unit].path[tick];
  const Point goal = world.units[unit].goal.value_or(at);
  const Point door{8, at.y};
  const StepRules rules(now, world.rules);
  const auto is_near = [&](const UnitRun& other) {
    return &other != &run.units[unit] && longer_side(other.path[tick] - door) <= 3;
  };
  if (std::abs(at.x - 8) != 1 || (at.x < 8) == (goal.x < 8) || !now.is_free(door) ||
      std::ranges::any_of(run.units, is_near)) {
    return false;
  }
  const Grid alone = [&] {
    Grid grid = now;
    grid.set_cost(door, wall);
    return grid;
  }();
  return 1 + reference_search(rules, {door, goal}).value_or(wall) + 4 <
         reference_search({alone, world.rules}, {at, goal}).value_or(wall);
}

TEST_P(AnyPlanner, AUnitBesideAnOpenDoorWithAFreeWayOnGoesThrough) {
  int chances = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const World world = world_with_doors(seed);
    if (world.units.empty()) {
      continue;
    }
    const WorldRun run = simulate(world, {.planner = {GetParam()}, .keeps_plans = true});
    ASSERT_EQ(check_run(world, run), std::nullopt);
    EXPECT_TRUE(all_succeed(run)) << seed;
    Grid now = world.grid;
    auto change = run.door_changes.begin();
    for (int tick = 0; tick < run.ticks; ++tick) {
      for (; change != run.door_changes.end() && change->tick == tick; ++change) {
        now.set_cost(change->cell, change->is_closed ? wall : 1);
      }
      for (std::size_t unit = 0; unit < run.units.size(); ++unit) {
        if (has_free_way_through(world, run, now, unit, tick)) {
          ++chances;
          EXPECT_EQ(run.units[unit].path[tick + 1].x, 8) << seed << ' ' << unit << ' ' << tick;
        }
      }
    }
  }
  EXPECT_GT(chances, 100);
}

TEST_P(AnyPlanner, AGatheringFormsRoundIdleUnitsThatRingItsGoal) {
  World world = world_of(std::vector<std::string>(7, "........."),
                         {{"n", {5, 2}}, {"s", {5, 4}}, {"w", {4, 3}}, {"e", {6, 3}}});
  for (int row = 0; row < 5; ++row) {
    world.units.push_back(
        {.name = std::to_string(row), .at = {0, row}, .goal = Point{5, 3}, .gathers = true});
  }
  const WorldRun run = checked_run(world, {GetParam()});
  for (const UnitRun& unit : std::span(run.units).subspan(4)) {
    EXPECT_EQ(manhattan(unit.path.back() - Point{5, 3}), 2);
  }
}

TEST_P(AnyPlanner, AQueueAtAShutDoorComesToRestAndNamesTheDoor) {
  World world = world_of({".....#...", ".........", ".....#..."}, {}, {{0, 0, {{5, 1}}}});
  world.rules.moves = Moves::eight;
  for_each_point(Extent{3, 3}, [&](Point cell) {
    world.units.push_back(
        {.name = to_string(cell), .at = cell, .goal = Point{7, 1}, .gathers = true});
  });
  const WorldRun run = checked_run(world, {GetParam(), 2000});
  EXPECT_LT(run.makespan, 20);
  EXPECT_EQ(run.units[0].reason, "its way is closed at 5,1");
}

TEST_P(AnyPlanner, TwoThatChaseEachOtherDoNotPace) {
  const WorldRun run = checked_run(world_of(std::vector<std::string>(15, std::string(21, '.')),
                                            {{.name = "a", .at = {0, 0}, .quarry = 1},
                                             {.name = "b", .at = {20, 14}, .quarry = 0}}),
                                   {GetParam()});
  EXPECT_TRUE(all_succeed(run));
  EXPECT_LE(run.ticks, 33);  // One unit alone would take this long.
}

INSTANTIATE_TEST_SUITE_P(Planners, AnyPlanner,
                         testing::Values("reserve", "traffic", "repair", "dstar"), test_name);

TEST(PlanningAhead, ItIsCheaperThanSteppingAndCheaperStillWithTime) {
  Random random(test_seed(3));
  World world{Grid({20, 20}), {}};
  for_each_point(world.grid.extent(), [&](Point cell) {
    world.grid.set_cost(cell, random.chance(0.08) ? wall : random.between(1, 2));
  });
  scatter_units(world, random, 60, 0.05);
  const WorldRun stepped = checked_run(world, {.budget = 1'000'000});
  const WorldRun planned = checked_run(world, {});
  EXPECT_TRUE(all_succeed(stepped));
  EXPECT_TRUE(all_succeed(planned));
  EXPECT_LT(planned.sum_of_costs, 0.95 * stepped.sum_of_costs);
}

TEST(Stepping, AWarmCrowdAllocatesNothingWhileGoalsAndDoorsChange) {
  for (const MapKind kind : {MapKind::caves, MapKind::terrain}) {
    const Grid grid = generate_map({.kind = kind, .extent = {96, 96}});
    std::vector<Point> cells;
    for_each_point(grid.extent(), [&](Point cell) {
      if (grid.is_free(cell)) {
        cells.push_back(cell);
      }
    });
    Random random(1);
    random.shuffle(cells);
    Crowd crowd(grid.view());
    for (UnitId unit = 0; unit < 100; ++unit) {
      crowd.set_goal(crowd.add(cells[unit]), cells[100 + unit]);
    }
    std::size_t moved = 0;
    const auto play = [&](int ticks) {
      for (int tick = 0; tick < ticks; ++tick) {
        crowd.set_goal(random.below(100), cells[random.below(cells.size())]);
        const Point door = cells[tick % 20];
        crowd.set_door(door, tick / 20 % 2 == 1);
        moved += crowd.step().moved;
      }
    };
    play(1000);
    const std::size_t before = allocation_count();
    play(400);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_GT(moved, 40'000U);
  }
}

}  // namespace
}  // namespace gridpath
