#include <gridpath.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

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

/// This class makes random calls on a crowd at every tick, and tracks the units' cells
/// independently.
class RandomCalls {
 public:
  RandomCalls(Playground& ground, const std::string& planner)
      : ground_(&ground), crowd_(ground.grid.view(), ground.rules, {planner}) {}

  void act() {
    Random& random = ground_->random;
    const Point cell = ground_->any_cell();
    const int whim = random.below(16);
    if (whim < 4 || sizes_.empty()) {
      add(cell);
    } else if (whim < 7) {
      crowd_.set_goal(any_unit(), cell);
    } else if (whim < 9) {
      crowd_.gather(any_unit(), {ground_->grid.width() / 2, 1});
    } else if (whim < 12) {
      crowd_.set_cost(cell, random.chance(0.02) ? 3 : ground_->any_cost());
    } else if (const UnitId unit = any_unit(), other = any_unit(); whim == 12 && unit != other) {
      crowd_.chase(unit, other, random.between(0, 30));
    } else if (whim == 13) {
      crowd_.stop(unit);
    } else if (whim == 14) {
      crowd_.remove(unit);
      sizes_.erase(unit);
    } else if (random.chance(0.05)) {
      crowd_.plan_ahead({.should_stop = [asked = 0]() mutable { return ++asked > 300; }});
    }
  }

  void step_and_check() {
    std::map<UnitId, Point> before;
    for (const auto& [unit, size] : sizes_) {
      before[unit] = crowd_.state(unit).at;
    }
    const std::uint64_t budget = ground_->random.between(0, 600);
    ASSERT_LE(crowd_.step(budget).expanded, budget);
    std::set<std::pair<int, int>> midpoints;
    for (const auto& [unit, size] : sizes_) {
      const Point at = crowd_.state(unit).at;
      const Point move = at - before[unit];
      ASSERT_LE(longer_side(move), 1);
      ASSERT_EQ(crowd_.route(unit).front(), at);
      for_each_point(square_at(at, size), [&, id = unit](Point cell) {
        EXPECT_LT(crowd_.cost(cell), wall);
        EXPECT_EQ(crowd_.unit_at(cell), id);
        EXPECT_TRUE(midpoints.emplace((2 * cell.x) - move.x, (2 * cell.y) - move.y).second);
      });
    }
  }

 private:
  UnitId any_unit() {
    return std::next(sizes_.begin(), ground_->random.below(std::ssize(sizes_)))->first;
  }

  void add(Point at) {
    Random& random = ground_->random;
    const int size = random.chance(0.2) ? 2 : 1;
    const bool has_room = !any_point_of(square_at(at, size), [&](Point cell) {
      return crowd_.cost(cell) == wall || crowd_.unit_at(cell);
    });
    const UnitTraits traits{size, random.below(3), random.between(1, 2)};
    EXPECT_EQ(kind_of([&] { sizes_[crowd_.add(at, traits)] = size; }).has_value(), !has_room);
  }

  Playground* ground_;
  Crowd crowd_;
  std::map<UnitId, int> sizes_;
};

TEST(CoreCrowd, NoCallAtAnyTickMakesUnitsCollide) {
  constexpr std::array planners{"reserve", "reserve", "repair", "dstar"};
  for (int seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Playground ground(seed, {seed % 3 == 0 ? Moves::four : Moves::eight}, seed % 5 == 0);
    RandomCalls whims(ground, planners[seed % planners.size()]);
    for (int tick = 0; tick < 250 && !HasFailure(); ++tick) {
      whims.act();
      whims.step_and_check();
    }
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
  crowd.remove(rock);
  crowd.set_cost({4, 0}, wall);
  EXPECT_EQ(status_at_rest(), UnitStatus::waiting);
  EXPECT_EQ(crowd.state(walker).at, (Point{3, 0}));
  crowd.set_cost({4, 0}, 1);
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
  EXPECT_EQ(gridpath_crowd_remove(crowd, hare), GRIDPATH_OK);
  EXPECT_NE(gridpath_crowd_stop(crowd, hare), GRIDPATH_OK);
  gridpath_crowd_free(crowd);
}

}  // namespace
}  // namespace gridpath
