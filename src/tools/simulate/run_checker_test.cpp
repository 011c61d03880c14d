#include "simulate/run_checker.hpp"

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "grid/point.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

/// Returns the checker's fault for units with these paths, on an open map with a wall at 3,0.
std::string fault_of_paths(const std::vector<std::vector<Point>>& paths,
                           std::vector<Event> events = {}, int first_size = 1) {
  World world{grid_from({"...#", "....", "...."}), {}, {}, std::move(events)};
  WorldRun run{.ticks = static_cast<int>(paths[0].size()) - 1};
  for (const std::vector<Point>& path : paths) {
    world.units.push_back({std::to_string(world.units.size()), path.front(),
                           world.units.empty() ? first_size : 1, path.back()});
    run.units.push_back({.outcome = UnitOutcome::arrived, .path = path});
  }
  return check_run(world, run).value_or("none");
}

TEST(RunChecker, FollowingAndTurningInARingAreLegal) {
  EXPECT_EQ(
      fault_of_paths({{{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{1, 1}, {0, 1}}, {{0, 1}, {0, 0}}}),
      "none");
}

TEST(RunChecker, ItFindsEachKindOfCollision) {
  EXPECT_EQ(fault_of_paths({{{0, 0}, {1, 0}}, {{2, 0}, {1, 0}}}),
            "at tick 1, '0' and '1' share 1,0");
  EXPECT_EQ(fault_of_paths({{{0, 0}, {1, 0}}, {{2, 1}, {2, 1}}}, {}, 2),
            "at tick 1, '0' and '1' share 2,1");
  EXPECT_THAT(fault_of_paths({{{0, 0}, {1, 0}}, {{1, 0}, {0, 0}}}), testing::HasSubstr("swaps"));
  EXPECT_THAT(fault_of_paths({{{0, 0}, {1, 1}}, {{1, 0}, {0, 1}}}), testing::HasSubstr("crosses"));
}

TEST(RunChecker, ItFindsEachKindOfIllegalStep) {
  const auto is_refused = testing::HasSubstr("may not step");
  EXPECT_THAT(fault_of_paths({{{0, 0}, {2, 0}}}), is_refused);
  EXPECT_THAT(fault_of_paths({{{2, 0}, {3, 0}}}), is_refused);
  EXPECT_THAT(fault_of_paths({{{2, 0}, {3, 1}}}), is_refused);
  EXPECT_THAT(fault_of_paths({{{0, 0}, {1, 0}}}, {{0, 0, {{1, 0}}}}), is_refused);
  EXPECT_THAT(fault_of_paths({{{0, 0}, {1, 0}}, {{1, 0}, {2, 0}}}, {{0, 0, {{1, 0}}}}), is_refused);
  EXPECT_EQ(fault_of_paths({{{2, 0}, {3, 0}}}, {{0, 0, {{2, 0}}, {{3, 0}}}}), "none");
}

TEST(RunChecker, ItFindsAFalseArrival) {
  EXPECT_EQ(fault_of_paths({{{0, 0}, {1, 0}}}, {{.new_goal = NewGoal{0, {2, 2}}}}),
            "at tick 1, '0' has not arrived");
}

}  // namespace

}  // namespace gridpath
