#include "api/saved_crowd.hpp"

#include <gtest/gtest.h>

#include "gridpath/crowd.hpp"

namespace gridpath {
namespace {

TEST(SavedCrowd, WithoutItsPlanningItKeepsMapsUnitsAndOrders) {
  Crowd crowd(CostGrid{9, 1, std::vector<double>(9, 1)});
  const UnitKind kind = crowd.add_kind(CostGrid{9, 1, std::vector<double>(9, 2)});
  crowd.remove(crowd.add({0, 0}));
  const UnitId runner = crowd.add({3, 0}, {.kind = kind});
  const UnitId chaser = crowd.add({0, 0});
  crowd.set_goal(runner, {8, 0});
  crowd.chase(chaser, runner);
  crowd.set_door({7, 0}, false);
  crowd.step();
  crowd.set_cost(crowd.state(chaser).at, wall);

  SavedCrowd saved = SavedCrowd::read(crowd.save());
  saved.planning.clear();
  Crowd restored = Crowd::restore(saved.write());
  EXPECT_EQ(restored.tick(), 1);
  EXPECT_EQ(restored.units(), (std::vector{runner, chaser}));
  for (int tick = 0; tick < 10; ++tick) {
    restored.step();
  }
  EXPECT_EQ(restored.state(runner).status, UnitStatus::waiting);
  EXPECT_EQ(restored.state(chaser).at, (Point{5, 0}));
  EXPECT_EQ(restored.cost({1, 0}), wall);
  EXPECT_EQ(restored.cost({2, 0}, kind), 2);
  EXPECT_EQ(restored.add({0, 0}), chaser + 1);
}

}  // namespace
}  // namespace gridpath
