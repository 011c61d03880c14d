#include "check/known_steps.hpp"

#include <gtest/gtest.h>

#include <array>

#include "grid/area.hpp"
#include "support/random.hpp"

namespace gridpath {
namespace {

/// Returns a walk that may jump, stand still, leave the map or cross walls.
std::vector<PackedPoint> stagger(Random& random, Extent map, PathForm form) {
  Point at{random.between(0, map.width - 1), random.between(0, map.height - 1)};
  std::vector<PackedPoint> path{pack(at)};
  for (int leg = random.between(0, 3); leg > 0; --leg) {
    const int reach = form == PathForm::turns || random.below(10) == 0 ? 2 : 1;
    const Point move{random.between(-reach, reach), random.between(-reach, reach)};
    for (int repeat = random.between(1, random.below(4) == 0 ? 140 : 3); repeat > 0; --repeat) {
      path.push_back(pack(at = at + move));
    }
  }
  return path;
}

Grid random_map(Random& random, int longest_side) {
  Grid grid({random.between(1, longest_side), random.between(1, longest_side)});
  for_each_point(grid.extent(), [&](Point cell) {
    grid.set_cost(cell, random.below(longest_side) == 0 ? wall : 1);
  });
  return grid;
}

/// Returns the result that the path would have if it were legal, or one that is slightly wrong.
ReportedResult result_of(const std::vector<PackedPoint>& path, bool is_cost_wrong,
                         bool are_steps_wrong) {
  ReportedResult reported{Status::found, is_cost_wrong ? 0.01 : 0, count_steps(path)};
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    const Point move = Point(path[leg]) - path[leg - 1];
    reported.cost += longer_side(move) + (0.25 * shorter_side(move));
  }
  reported.steps += are_steps_wrong ? 1 : 0;
  return reported;
}

TEST(KnownSteps, ConfirmJustThePathsThatTheFullCheckAccepts) {
  Random random(1);
  int confirmed = 0;
  for (int map = 0; map < 60; ++map) {
    const Grid grid = random_map(random, map % 2 == 0 ? 8 : 150);
    const StepRules rules(grid, {.moves = map % 5 == 0 ? Moves::four : Moves::eight,
                                 .corners = static_cast<Corners>(map % 3),
                                 .unit_size = map % 7 == 0 ? 2 : 1,
                                 .diagonal_cost = 1.25});
    KnownSteps known(rules);
    for (int trial = 0; trial < 2000; ++trial) {
      const PathForm form = std::array{PathForm::cells, PathForm::turns}[trial % 2];
      const std::vector<PackedPoint> path = stagger(random, grid.extent(), form);
      const ReportedResult reported = result_of(path, trial % 11 == 0, trial % 13 == 0);
      const Query query{path.front(), trial % 17 == 0 ? path.front() : path.back()};
      const bool is_right = !check_path(rules, query, reported, path, form);
      ASSERT_EQ(known.confirms(query, reported, path, form), is_right) << map << ' ' << trial;
      confirmed += static_cast<int>(is_right && path.size() > 2);
    }
  }
  EXPECT_GT(confirmed, 5000);
}

TEST(KnownSteps, LeaveStepsOfDifferentCostsToTheFullCheck) {
  const std::vector<PackedPoint> path{{0, 0}, {1, 0}};
  const auto confirms = [&](const Grid& grid, Rules rules) {
    return KnownSteps({grid, rules})
        .confirms({path[0], path[1]}, {Status::found, 1, 1}, path, PathForm::cells);
  };
  EXPECT_TRUE(confirms(Grid({3, 3}), {}));
  EXPECT_FALSE(confirms(Grid({3, 3}, 2), {}));
  EXPECT_FALSE(confirms(Grid({3, 3}), {.turn_cost = 1}));
  EXPECT_FALSE(confirms(Grid({3, 3}), {.aspect = 2}));
}

}  // namespace
}  // namespace gridpath
