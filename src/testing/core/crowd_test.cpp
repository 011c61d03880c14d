#include <gridpath.h>
#include <gtest/gtest.h>

#include "check/reference_search.hpp"
#include "grid/area.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

void run_out(Crowd& crowd) {
  for (TickReport report = crowd.step(); report.moved > 0 || report.activity != Activity::none;) {
    ASSERT_LT(crowd.tick(), 2000);
    report = crowd.step();
  }
}

TEST(CoreCrowd, AUnitTellsWhatKeepsIt) {
  Crowd crowd(level_of(7, 1), {Moves::four});
  const UnitId walker = crowd.add({0, 0}, {.period = 3});
  const UnitId rock = crowd.add({2, 0});
  const auto status_at_rest = [&] {
    run_out(crowd);
    return crowd.state(walker).status;
  };
  crowd.set_goal(walker, {6, 0});
  EXPECT_EQ(crowd.state(walker).status, UnitStatus::searching);
  EXPECT_EQ(status_at_rest(), UnitStatus::no_way);
  EXPECT_EQ(crowd.state(walker).at, (Point{1, 0}));
  crowd.remove(rock);
  crowd.set_cost({3, 0}, wall);
  EXPECT_EQ(status_at_rest(), UnitStatus::no_way);
  EXPECT_EQ(crowd.state(walker).at, (Point{2, 0}));
  crowd.set_cost({3, 0}, 1);
  crowd.set_door({4, 0}, false);
  EXPECT_EQ(status_at_rest(), UnitStatus::waiting);
  EXPECT_EQ(crowd.state(walker).at, (Point{3, 0}));
  crowd.set_door({4, 0}, true);
  const UnitId other = crowd.add({6, 0});
  crowd.set_goal(other, {0, 0});
  EXPECT_EQ(status_at_rest(), UnitStatus::deadlocked);
  crowd.remove(other);
  EXPECT_EQ(status_at_rest(), UnitStatus::arrived);
  const UnitId chaser = crowd.add({0, 0});
  crowd.chase(chaser, walker);
  run_out(crowd);
  EXPECT_EQ(crowd.state(chaser).status, UnitStatus::caught);
  crowd.remove(walker);
  EXPECT_EQ(crowd.state(chaser).status, UnitStatus::idle);
}

TEST(CoreCrowd, AGatheringClosesUpWhenOneLeaves) {
  Crowd crowd(level_of(9, 9), {Moves::four});
  for (int x = 0; x < 6; ++x) {
    crowd.gather(crowd.add({x, 0}), {4, 4});
  }
  run_out(crowd);
  crowd.remove(crowd.unit_at({4, 4}).value_or(99));
  run_out(crowd);
  for (const Point cell : {Point{4, 4}, {3, 4}, {5, 4}, {4, 3}, {4, 5}}) {
    EXPECT_EQ(crowd.state(crowd.unit_at(cell).value_or(99)).status, UnitStatus::arrived);
  }
}

TEST(CoreCrowd, AUnitThatCannotArriveEndsAsNearAsAnyPathLeads) {
  int cut_off = 0;
  for (int seed = 0; seed < cases_to_try(300); ++seed) {
    Playground ground(
        seed, {seed % 2 == 0 ? Moves::four : Moves::eight, Corners::forbid, 1 + (seed % 5 / 4)},
        seed % 3 == 0);
    ground.density *= 2;
    for_each_point(ground.grid.extent(),
                   [&](Point cell) { ground.grid.set_cost(cell, ground.any_cost()); });
    const StepRules rules(ground.grid, ground.rules);
    const Query query = ground.any_query();
    if (!rules.fits(query.start) || reference_search(rules, query)) {
      continue;
    }
    ++cut_off;
    Crowd crowd(ground.grid.view(), ground.rules,
                {std::array{"reserve", "traffic", "repair", "dstar"}[seed / 2 % 4]});
    crowd.set_goal(crowd.add(query.start), query.goal);
    run_out(crowd);
    EXPECT_EQ(crowd.state(0).status, UnitStatus::no_way) << seed;
    const int distance = squared_length(crowd.state(0).at - query.goal);
    for_each_point(ground.grid.extent(), [&](Point cell) {
      EXPECT_FALSE(squared_length(cell - query.goal) < distance &&
                   reference_search(rules, {query.start, cell}))
          << seed;
    });
  }
  EXPECT_GT(cut_off, 5);
}

TEST(CoreCrowd, AGroupThatIsSentIntoALakeLinesTheShoreUntilABridgeIsBuilt) {
  Crowd crowd(level_of(90, 60));
  const Point island{60, 30};
  for_each_point(square_at({40, 10}, 41), [&](Point cell) {
    crowd.set_cost(cell, longer_side(cell - island) > 2 ? wall : 1);
  });
  for (int row = 0; row < 12; ++row) {
    crowd.gather(crowd.add({0, 24 + row}), island);
  }
  run_out(crowd);
  for (const UnitId unit : crowd.units()) {
    EXPECT_EQ(crowd.state(unit).status, UnitStatus::no_way);
    EXPECT_LE(longer_side(crowd.state(unit).at - Point{39, 30}), 3);
  }
  for_each_point(Area{{40, 29}, {58, 32}}, [&](Point cell) { crowd.set_cost(cell, 1); });
  run_out(crowd);
  for (const UnitId unit : crowd.units()) {
    EXPECT_EQ(crowd.state(unit).status, UnitStatus::arrived);
    EXPECT_LE(longer_side(crowd.state(unit).at - island), 2);
  }
}

/// Returns terrain on which a long wall makes the straight line a bad guide.
Grid terrain_with_a_wall() {
  Random random(test_seed(1));
  Grid grid(Extent{200, 120});
  for_each_point(grid.extent(), [&](Point cell) {
    grid.set_cost(cell, cell.x == 60 && cell.y > 8 ? wall : random.between(2, 5) / 2.0);
  });
  return grid;
}

/// Returns the ticks that 30 units take to gather, if they get their order again every few ticks.
std::int64_t ticks_to_gather(const Grid& grid, int click_every, int jitter) {
  Crowd crowd(grid.view());
  for_each_point(Area{{10, 90}, {16, 95}}, [&](Point cell) { crowd.add(cell); });
  const auto has_arrived = [&](UnitId unit) {
    return crowd.state(unit).status == UnitStatus::arrived;
  };
  while (crowd.tick() < 2000 && !std::ranges::all_of(crowd.units(), has_arrived)) {
    const auto clicks = static_cast<int>(std::min<std::int64_t>(crowd.tick(), 150) / click_every);
    for (const UnitId unit : crowd.units()) {
      crowd.gather(unit, {180, 100 + (jitter * (clicks % 3))});
    }
    crowd.step(200);
  }
  return crowd.tick();
}

TEST(CoreCrowd, ClickingAgainDoesNotSlowAGroup) {
  const Grid grid = terrain_with_a_wall();
  const std::int64_t once = ticks_to_gather(grid, 1000, 0);
  EXPECT_LT(once, 330);
  EXPECT_EQ(ticks_to_gather(grid, 3, 0), once);
  EXPECT_LT(ticks_to_gather(grid, 3, 1), once + 20);
}

TEST(CoreCrowd, AGroupSharesOneSearchAndGetsShortRoutes) {
  const Grid grid = terrain_with_a_wall();
  const StepRules rules(grid, {});
  const auto expansions_for = [&](int units) {
    Crowd crowd(grid.view());
    for (int unit = 0; unit < units; ++unit) {
      crowd.gather(crowd.add({10 + (2 * (unit % 8)), 90 + (2 * (unit / 8))}), {180, 100});
    }
    const std::uint64_t expanded = crowd.step().expanded;
    for (const UnitId unit : crowd.units()) {
      const std::vector<Point> route = crowd.route(unit);
      double cost = 0;
      for (std::size_t step = 1; step < route.size(); ++step) {
        EXPECT_TRUE(rules.allows(route[step - 1], route[step]));
        cost += rules.cost(route[step - 1], route[step]);
      }
      EXPECT_LE(longer_side(route.back() - Point{180, 100}), 4);
      EXPECT_LE(cost, 1.03 * reference_search(rules, {route.front(), route.back()}).value_or(0));
    }
    return expanded;
  };
  EXPECT_LT(expansions_for(40), 6 * expansions_for(1));
}

TEST(CoreCrowd, EachKindTakesItsOwnShortestPathInTheTimeThatItCosts) {
  for (int seed = 0; seed < cases_to_try(60); ++seed) {
    Playground ground(seed, {}, true);
    Grid other(ground.grid.extent());
    for_each_point(other.extent(),
                   [&](Point cell) { other.set_cost(cell, 2 * ground.any_cost()); });
    const Query query = ground.any_query();
    const std::optional<double> shortest = reference_search({other, {}}, query);
    Crowd crowd(ground.grid.view(), {}, {seed % 2 == 0 ? "reserve" : "traffic"});
    crowd.set_pace(Pace::terrain);
    const UnitKind kind = crowd.add_kind(other.view());
    if (shortest) {
      crowd.set_goal(crowd.add(query.start, {.period = 1 + (seed % 3), .kind = kind}), query.goal);
      while (crowd.state(0).at != query.goal && crowd.tick() < 5000) {
        crowd.step();
      }
      EXPECT_EQ(crowd.tick(), std::ceil((*shortest * (1 + (seed % 3))) - 1e-6)) << seed;
    }
  }
}

TEST(CoreCrowd, ADoorGivesEachKindItsOwnCostBack) {
  Crowd crowd(level_of(3, 1));
  const UnitKind boat = crowd.add_kind(CostGrid{3, 1, {2, 5, wall}});
  for (const bool is_open : {false, true}) {
    crowd.set_door({1, 0}, is_open);
    crowd.set_door({2, 0}, is_open);
    EXPECT_EQ(crowd.cost({1, 0}), is_open ? 1 : wall);
    EXPECT_EQ(crowd.cost({1, 0}, boat), is_open ? 5 : wall);
    EXPECT_EQ(crowd.cost({2, 0}, boat), wall);
  }
  EXPECT_EQ(kind_of([&] { crowd.add({2, 0}, {.kind = boat}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.add({0, 0}, {.kind = boat + 1}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.add_kind(level_of(1, 3)); }), ErrorKind::bad_input);
}

TEST(CoreCrowd, UnitsWhoseGoalIsAClosedDoorComeToRestAndEnterOnceItOpens) {
  for (const bool gathers : {true, false}) {
    Crowd crowd(level_of(9, 5), {.moves = Moves::four}, {.planner = gathers ? "reserve" : "dstar"});
    crowd.set_door({0, 0}, false);
    for (const Point start : {Point{1, 0}, Point{3, 4}, Point{5, 1}}) {
      const UnitId unit = crowd.add(start);
      gathers ? crowd.gather(unit, {0, 0}) : crowd.set_goal(unit, {0, 0});
    }
    run_out(crowd);
    crowd.set_door({0, 0}, true);
    run_out(crowd);
    EXPECT_TRUE(crowd.unit_at({0, 0}));
  }
}

TEST(CoreCrowd, TheNumberOfARemovedUnitNamesNoOther) {
  Crowd crowd(level_of(4, 4));
  const UnitId first = crowd.add({0, 0});
  crowd.remove(first);
  const UnitId second = crowd.add({0, 0});
  EXPECT_NE(second, first);
  EXPECT_EQ(crowd.unit_at({0, 0}), second);
  EXPECT_EQ(kind_of([&] { crowd.set_goal(first, {1, 1}); }), ErrorKind::bad_input);
}

TEST(CoreCrowd, AStepWithoutTimeStillGetsOnWithItsSearches) {
  const Grid grid = terrain_with_a_wall();
  Crowd crowd(grid.view());
  crowd.set_goal(crowd.add({10, 90}), {180, 100});
  EXPECT_LE(crowd.step(std::chrono::nanoseconds(0)).expanded, 128U);
  EXPECT_EQ(crowd.state(0).status, UnitStatus::searching);
  while (crowd.state(0).status != UnitStatus::arrived) {
    ASSERT_LT(crowd.tick(), 400);
    crowd.step(std::chrono::nanoseconds(0));
  }
}

TEST(CoreCrowd, DamagedBytesAreRefused) {
  Crowd crowd(level_of(4, 4));
  crowd.set_goal(crowd.add({0, 0}), {3, 3});
  std::vector<std::byte> saved = crowd.save();
  for (std::size_t place = 0; place < saved.size(); ++place) {
    EXPECT_TRUE(kind_of([&] { return Crowd::restore(std::span(saved).first(place)); }));
    saved[place] ^= std::byte{4};
    EXPECT_TRUE(kind_of([&] { return Crowd::restore(saved); }));
    saved[place] ^= std::byte{4};
  }
}

TEST(CoreCrowd, BadCallsAreRefusedAndChangeNothing) {
  Crowd crowd(level_of(4, 4), {}, {"repair:algorithm=jps"});
  const UnitId unit = crowd.add({0, 0});
  EXPECT_EQ(kind_of([&] { crowd.add({0, 0}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.add({3, 3}, {.size = 2}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.add({1, 1}, {.period = 0}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.set_goal(unit, {4, 0}); }), ErrorKind::outside_map);
  EXPECT_EQ(kind_of([&] { crowd.set_goal(unit + 1, {1, 0}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.chase(unit, unit); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { crowd.set_cost({1, 1}, -2); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { Crowd(level_of(4, 4), {.turn_cost = 1}); }), ErrorKind::unsupported);
  EXPECT_EQ(kind_of([&] { Crowd(level_of(4, 4), {}, {"flow"}); }), ErrorKind::bad_input);
  EXPECT_EQ(crowd.cost({1, 1}), 1);
  EXPECT_EQ(crowd.add({1, 1}), unit + 1);
}

TEST(CoreCrowd, CAsksWhatAWallWouldDo) {
  const std::array<std::uint8_t, 4> cells{1, 1, 1, 0};
  const gridpath_grid grid{
      .cells = cells.data(), .type = GRIDPATH_TYPE_UINT8, .width = 4, .height = 1};
  gridpath_finder* finder = nullptr;
  ASSERT_EQ(gridpath_finder_new(&grid, nullptr, &finder), GRIDPATH_OK);
  std::array<std::int32_t, 2> answers{};
  gridpath_cell cell{1, 0};
  EXPECT_EQ(gridpath_finder_connected(finder, {0, 0}, {2, 0}, &answers[0]), GRIDPATH_OK);
  EXPECT_EQ(gridpath_finder_would_block(finder, &cell, 1, {0, 0}, {2, 0}, &answers[1]),
            GRIDPATH_OK);
  EXPECT_EQ(answers, (std::array{1, 1}));
  EXPECT_EQ(gridpath_finder_nearest_free(finder, {3, 0}, nullptr, &cell), GRIDPATH_OK);
  EXPECT_EQ(cell.x, 2);
  gridpath_finder_free(finder);
}

TEST(CoreCrowd, CStepsIt) {
  const std::array<std::uint8_t, 8> cells{1, 1, 1, 1, 1, 1, 1, 1};
  const gridpath_grid grid{
      .cells = cells.data(), .type = GRIDPATH_TYPE_UINT8, .width = 4, .height = 2};
  gridpath_crowd* crowd = nullptr;
  ASSERT_EQ(gridpath_crowd_new(&grid, nullptr, nullptr, 1, &crowd), GRIDPATH_OK);
  gridpath_unit hare = 9;
  gridpath_unit fox = 9;
  const gridpath_unit_traits slow{.period = 2};
  EXPECT_EQ(gridpath_crowd_add(crowd, {1, 0}, nullptr, &hare), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_add(crowd, {0, 1}, &slow, &fox), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_set_cost(crowd, {2, 0}, 0), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_set_goal(crowd, hare, {3, 0}), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_chase(crowd, fox, hare, -1), GRIDPATH_OK);
  for (int tick = 0; tick < 12; ++tick) {
    EXPECT_EQ(gridpath_crowd_step(crowd, UINT64_MAX, nullptr), GRIDPATH_OK);
  }
  gridpath_unit_state state{};
  EXPECT_EQ(gridpath_crowd_state(crowd, fox, &state), GRIDPATH_OK);
  EXPECT_EQ(state.status, GRIDPATH_UNIT_CAUGHT);
  gridpath_unit found = 9;
  EXPECT_EQ(gridpath_crowd_unit_at(crowd, {3, 1}, &found), GRIDPATH_OK);
  EXPECT_EQ(found, fox);
  const void* bytes = nullptr;
  std::size_t size = 0;
  gridpath_crowd* copy = nullptr;
  EXPECT_EQ(gridpath_crowd_save(crowd, &bytes, &size), GRIDPATH_OK);
  EXPECT_NE(gridpath_crowd_restore(bytes, size - 1, &copy), GRIDPATH_OK);
  ASSERT_EQ(gridpath_crowd_restore(bytes, size, &copy), GRIDPATH_OK);
  gridpath_crowd_free(std::exchange(crowd, copy));
  std::uint32_t kind = 0;
  EXPECT_EQ(gridpath_crowd_add_kind(crowd, &grid, &kind), GRIDPATH_OK);
  EXPECT_NE(gridpath_crowd_add(crowd, {2, 0}, nullptr, &found), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_add_of_kind(crowd, {2, 0}, nullptr, kind, &found), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_set_pace(crowd, GRIDPATH_PACE_TERRAIN), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_set_kind_cost(crowd, kind, {1, 0}, 3), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_set_door(crowd, {0, 0}, 0), GRIDPATH_OK);
  EXPECT_EQ(gridpath_crowd_set_goal(crowd, found, {0, 0}), GRIDPATH_OK);
  for (int tick = 0; tick < 4; ++tick) {
    EXPECT_EQ(gridpath_crowd_step_within(crowd, 1'000'000'000, UINT64_MAX, nullptr), GRIDPATH_OK);
  }
  EXPECT_EQ(gridpath_crowd_state(crowd, found, &state), GRIDPATH_OK);
  EXPECT_EQ(state.status, GRIDPATH_UNIT_WAITING);
  EXPECT_EQ(gridpath_crowd_remove(crowd, hare), GRIDPATH_OK);
  const gridpath_unit* units = nullptr;
  EXPECT_EQ(gridpath_crowd_units(crowd, &units, &size), GRIDPATH_OK);
  EXPECT_EQ(std::vector(units, units + size), (std::vector{fox, found}));
  EXPECT_NE(gridpath_crowd_stop(crowd, hare), GRIDPATH_OK);
  gridpath_crowd_free(crowd);
}

}  // namespace
}  // namespace gridpath
