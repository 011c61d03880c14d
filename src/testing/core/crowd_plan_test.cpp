#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

using Configuration = std::vector<CellIndex>;

struct Puzzle {
  Grid grid;
  std::vector<Journey> journeys;
};

Puzzle any_puzzle(std::uint64_t seed, Extent extent, double walls, std::size_t most_units) {
  Random random(test_seed(seed));
  Puzzle puzzle{Grid(extent)};
  std::vector<Point> starts;
  for_each_point(extent, [&](Point cell) {
    random.chance(walls) ? puzzle.grid.set_cost(cell, wall) : starts.push_back(cell);
  });
  std::vector<Point> goals = starts;
  random.shuffle(starts);
  random.shuffle(goals);
  for (std::size_t unit = 0; unit < std::min(most_units, starts.size()); ++unit) {
    puzzle.journeys.push_back({starts[unit], goals[unit]});
  }
  return puzzle;
}

bool is_legal_tick(const Configuration& now, const Configuration& next) {
  for (std::size_t one = 0; one < next.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if (next[one] == next[other] || (next[one] == now[other] && next[other] == now[one])) {
        return false;
      }
    }
  }
  return true;
}

std::vector<Configuration> placings_after(const Grid& grid, const Configuration& now) {
  std::vector<Configuration> placings(1);
  for (const CellIndex cell : now) {
    for (const Configuration& begun : std::exchange(placings, {})) {
      for (const Point move : {Point{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const Point to = grid.extent().point_at(cell) + move;
        Configuration next = begun;
        next.push_back(grid.extent().index_of(to));
        if (grid.cost(to) < wall && is_legal_tick(now, next)) {
          placings.push_back(next);
        }
      }
    }
  }
  return placings;
}

/// True if the puzzle has a solution, found by trying every move of every unit from every
/// configuration.
bool is_solvable(const Puzzle& puzzle) {
  const Extent extent = puzzle.grid.extent();
  Configuration starts;
  Configuration goals;
  for (const auto [start, goal] : puzzle.journeys) {
    starts.push_back(extent.index_of(start));
    goals.push_back(extent.index_of(goal));
  }
  std::set<Configuration> seen{starts};
  for (std::vector<Configuration> open{starts}; !open.empty() && !seen.contains(goals);) {
    const Configuration now = open.back();
    open.pop_back();
    for (const Configuration& next : placings_after(puzzle.grid, now)) {
      if (seen.insert(next).second) {
        open.push_back(next);
      }
    }
  }
  return seen.contains(goals);
}

void expect_sound(const Puzzle& puzzle, const CrowdPlan& plan) {
  ASSERT_EQ(plan.paths.size(), puzzle.journeys.size());
  const Extent extent = puzzle.grid.extent();
  std::uint64_t sum = 0;
  Configuration now;
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    ASSERT_EQ(plan.paths[unit].front(), puzzle.journeys[unit].start);
    ASSERT_EQ(plan.paths[unit].back(), puzzle.journeys[unit].goal);
    ASSERT_LE(plan.paths[unit].size(), plan.makespan + 1);
    sum += plan.paths[unit].size() - 1;
    now.push_back(extent.index_of(plan.paths[unit].front()));
  }
  for (std::size_t tick = 1; tick <= plan.makespan; ++tick) {
    Configuration next;
    for (const std::vector<Point>& path : plan.paths) {
      const Point to = path[std::min(tick, path.size() - 1)];
      ASSERT_TRUE(puzzle.grid.is_free(to) &&
                  manhattan(to - extent.point_at(now[next.size()])) <= 1);
      next.push_back(extent.index_of(to));
    }
    ASSERT_TRUE(is_legal_tick(now, next)) << tick;
    now = next;
  }
  EXPECT_EQ(plan.sum_of_costs, sum);
  EXPECT_LE(plan.lower_bound, sum);
}

TEST(CoreCrowdPlan, ItSolvesWhatAnExhaustiveSearchSolvesAndProvesTheRest) {
  std::map<Status, int> counts;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle =
        any_puzzle(seed, seed % 2 == 0 ? Extent{3, 3} : Extent{6, 2}, 0.25, 2 + (seed % 3));
    const CrowdPlan plan = plan_crowd(puzzle.grid.view(), puzzle.journeys, {.workers = {1}});
    ASSERT_EQ(plan.status, is_solvable(puzzle) ? Status::found : Status::no_path);
    if (++counts[plan.status]; plan.status == Status::found) {
      expect_sound(puzzle, plan);
    }
  }
  EXPECT_GT(std::min(counts[Status::found], counts[Status::no_path]), 20);
}

TEST(CoreCrowdPlan, ThreadsImproveOnePlanTogether) {
  const Puzzle puzzle = any_puzzle(1, {14, 14}, 0, 90);
  int asked = 0;
  const CrowdPlan plan =
      plan_crowd(puzzle.grid.view(), puzzle.journeys,
                 {.time_limit = 2, .workers = {3}, .should_stop = [&] { return ++asked < 0; }});
  ASSERT_EQ(plan.status, Status::found);
  expect_sound(puzzle, plan);
  EXPECT_GT(asked, 0);
}

TEST(CoreCrowdPlan, ASeedGivesOnePlanOnAnyNumberOfThreads) {
  const Puzzle puzzle = any_puzzle(2, {8, 8}, 0, 20);
  const auto paths_on = [&](std::size_t threads) {
    return plan_crowd(puzzle.grid.view(), puzzle.journeys, {.seed = 5, .workers = {threads}}).paths;
  };
  EXPECT_EQ(paths_on(1), paths_on(3));
  EXPECT_EQ(paths_on(1).size(), 20U);
}

/// Units from both ends of a corridor must reverse their order, through one bay.
TEST(CoreCrowdPlan, KnotsInACorridorAreUndone) {
  for (const int each_side : {1, 2, 3, 4}) {
    for (const int length : {12, 40}) {
      Puzzle puzzle{Grid({length, each_side + 1})};
      for_each_point(puzzle.grid.extent(), [&](Point cell) {
        puzzle.grid.set_cost(cell, cell.y == 0 || cell.x == length / 2 ? 1 : wall);
      });
      for (int x = 0; x < each_side; ++x) {
        puzzle.journeys.push_back({{x, 0}, {length - 1 - x, 0}});
        puzzle.journeys.push_back({{length - 1 - x, 0}, {x, 0}});
      }
      const CrowdPlan plan = plan_crowd(puzzle.grid.view(), puzzle.journeys);
      ASSERT_EQ(plan.status, Status::found) << each_side << ' ' << length;
      expect_sound(puzzle, plan);
    }
  }
}

TEST(CoreCrowdPlan, WhatCannotBePlannedIsSaid) {
  Grid grid({3, 1});
  const auto plan = [&](std::vector<Journey> journeys, const CrowdOptions& options = {}) {
    return plan_crowd(grid.view(), journeys, options).status;
  };
  EXPECT_EQ(plan({}), Status::found);
  EXPECT_EQ(plan({{{0, 0}, {1, 0}}, {{2, 0}, {1, 0}}}), Status::no_path);
  EXPECT_EQ(plan({{{0, 0}, {1, 0}}}, {.should_stop = [] { return true; }}), Status::gave_up);
  EXPECT_EQ(kind_of([&] { plan({{{0, 0}, {1, 0}}, {{0, 0}, {2, 0}}}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { plan({{{0, 0}, {3, 0}}}); }), ErrorKind::outside_map);
  EXPECT_EQ(kind_of([&] { plan({}, {.time_limit = 0}); }), ErrorKind::bad_input);
  grid.set_cost({0, 0}, 2);
  EXPECT_EQ(kind_of([&] { plan({}); }), ErrorKind::unsupported);
}

}  // namespace
}  // namespace gridpath
