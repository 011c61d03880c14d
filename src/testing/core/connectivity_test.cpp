#include <gtest/gtest.h>

#include "check/reference_search.hpp"
#include "grid/area.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

bool has_path(const Grid& grid, Rules rules, Query query) {
  return reference_search({grid, rules}, query).has_value();
}

void expect_nearest_free(Playground& ground, const Pathfinder& pathfinder, Query query,
                         bool has_start) {
  const StepRules steps(ground.grid, ground.rules);
  const std::optional<Point> nearest =
      pathfinder.nearest_free(query.goal, has_start ? std::optional(query.start) : std::nullopt);
  const auto will_do = [&](Point cell) {
    return has_start ? has_path(ground.grid, ground.rules, {query.start, cell}) : steps.fits(cell);
  };
  EXPECT_TRUE(!nearest || will_do(*nearest));
  const auto distance = [&](Point cell) {
    const int across = std::abs(cell.x - query.goal.x);
    const int around = ground.rules.wrap == Wrap::x ? ground.grid.width() - across : across;
    return squared_length({std::min(across, around), cell.y - query.goal.y});
  };
  for (const Point cell : ground.any_places(12)) {
    EXPECT_FALSE((!nearest || distance(cell) < distance(*nearest)) && will_do(cell));
  }
}

void ask_and_edit(Playground& ground, int& blocked) {
  Pathfinder pathfinder(ground.grid.view(), "astar", ground.rules);
  for (int round = 0; round < 6; ++round) {
    const std::vector<Point> ends = ground.any_places(2);
    const Query query{ends[0], ends[1]};
    const bool is_joined = has_path(ground.grid, ground.rules, query);
    EXPECT_EQ(pathfinder.connected(query.start, query.goal), is_joined);
    std::vector<Point> walls;
    Grid walled = ground.grid;
    const int column = ground.any_cell().x;
    for (int row = ground.random.below(3); row < walled.height(); ++row) {
      walled.set_cost(walls.emplace_back(column, row), wall);
    }
    const bool is_parted = !has_path(walled, ground.rules, query);
    EXPECT_EQ(pathfinder.would_block(walls, query.start, query.goal), is_parted);
    blocked += is_joined && is_parted ? 1 : 0;
    expect_nearest_free(ground, pathfinder, {query.start, ground.any_cell()}, round % 2 == 0);
    ground.edit(pathfinder, 20);
  }
}

TEST(Connectivity, ItsAnswersAreThoseOfTheReferenceAsTheMapChanges) {
  int blocked = 0;
  play_under_any_rules("astar", 60, [&](Playground& ground) { ask_and_edit(ground, blocked); });
  for (int seed = 0; seed < cases_to_try(40); ++seed) {
    Playground ground(seed, {}, false);
    const std::vector<Point> cells = ground.any_places(2);
    const Links links(std::span<const Link>(std::array{Link{cells[0], cells[1], 1}})
                          .first(cells[0] == cells[1] ? 0 : 1));
    ground.rules.links = &links;
    ground.rules.wrap = seed % 2 == 0 && ground.grid.width() > 2 ? Wrap::x : Wrap::none;
    ask_and_edit(ground, blocked);
  }
  EXPECT_GT(blocked, 5);
}

TEST(Connectivity, AOneWayLinkCountsOnlyInItsDirection) {
  CostGrid level = level_of(5, 1);
  level.costs[2] = wall;
  Pathfinder pathfinder(level);
  EXPECT_FALSE(pathfinder.connected({0, 0}, {4, 0}));
  pathfinder.set_link({{1, 0}, {3, 0}, 1});
  EXPECT_TRUE(pathfinder.connected({0, 0}, {4, 0}));
  EXPECT_FALSE(pathfinder.connected({4, 0}, {0, 0}));
  EXPECT_EQ(pathfinder.nearest_free({0, 0}, Point{4, 0}), (Point{3, 0}));
  EXPECT_EQ(pathfinder.nearest_free({2, 0}, Point{0, 0}), (Point{1, 0}));
  EXPECT_EQ(kind_of([&] { return pathfinder.connected({0, 0}, {5, 0}); }), ErrorKind::outside_map);
}

}  // namespace
}  // namespace gridpath
