#include <optional>
#include <vector>

#include "testing/core/playground.hpp"

// HPA* has several stages, and goes round other units by further searches. These tests use small
// clusters, so that most queries pass through all of those.

namespace gridpath {
namespace {

/// Returns up to `count` units on random cells, too far from `start` to block it under any rules.
Occupancy units_on(Playground& ground, Point start, int count) {
  Occupancy others;
  for (; count > 0; --count) {
    if (const Point cell = ground.any_cell(); longer_side(cell - start) > 3) {
      others.occupy(cell);
    }
  }
  return others;
}

Playground with_walls_for(const Occupancy& others, Playground ground) {
  for (const Occupancy::Hold& hold : others.barring("", {{}, 0, 0})) {
    ground.grid.set_cost(hold.cell, wall);
  }
  return ground;
}

Status advance_in_slices(Search& search, std::uint64_t budget) {
  Status status = Status::searching;
  while (status == Status::searching) {
    const std::uint64_t before = search.expanded();
    status = search.advance(budget);
    EXPECT_LE(search.expanded(), before + budget);
  }
  return status;
}

TEST(CoreHpa, APartialPathAmongUnitsAndNewWallsEndsAsNearAsThatOfAstar) {
  play_under_any_rules("hpa:cluster=4", 40, [](Playground& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(), "hpa:cluster=4", ground.rules);
    Search search(pathfinder);
    for (int round = 0; round < 6; ++round) {
      for (Point cell{ground.any_cell().x, 0}; round % 3 == 1 && cell.y < ground.grid.height();
           ++cell.y) {
        pathfinder.set_cost(cell, wall);
        ground.grid.set_cost(cell, wall);
      }
      const Query query{ground.any_places(1).front(), ground.any_cell()};
      const Occupancy others = units_on(ground, query.start, round % 2 * 40);
      const Playground seen = with_walls_for(others, ground);
      Search exact(Pathfinder(seen.grid.cost_grid(), "astar", ground.rules));
      const Status expected = exact.find(query.start, query.goal, {.partial = true});
      search.start(query.start, query.goal, {.partial = true, .occupancy = &others});
      ASSERT_EQ(advance_in_slices(search, 1 + (round * round)), expected);
      ASSERT_EQ(seen.fault_of(search, expected, query), "");
      ASSERT_TRUE(expected != Status::partial ||
                  squared_length(search.path().back() - query.goal) ==
                      squared_length(exact.path().back() - query.goal));
    }
  });
}

TEST(CoreHpa, DetoursAreTheSameInSlicesAndLegalWhenCutShort) {
  play_under_any_rules("hpa:cluster=4", 30, [](Playground& ground) {
    Search search(Pathfinder(ground.grid.cost_grid(), "hpa:cluster=4", ground.rules));
    const Query query{ground.any_places(1).front(), ground.any_places(1).front()};
    const Occupancy others = units_on(ground, query.start, 30);
    const Playground seen = with_walls_for(others, ground);
    const Status whole_status = search.find(query.start, query.goal, {.occupancy = &others});
    const std::vector<Point> whole_path = search.path();
    const std::uint64_t needed = search.expanded();
    search.start(query.start, query.goal, {.occupancy = &others});
    ASSERT_EQ(advance_in_slices(search, 1), whole_status);
    ASSERT_EQ(search.path(), whole_path);
    for (std::uint64_t most = 0; most < needed; most += 1 + (needed / 8)) {
      const Status status = search.find(
          query.start, query.goal, {.partial = true, .max_expanded = most, .occupancy = &others});
      ASSERT_LE(search.expanded(), most);
      ASSERT_EQ(seen.fault_of(search, status, query), "");
    }
  });
}

TEST(CoreHpa, ASlicedSearchEndsLegallyThoughClustersAreRebuiltInEveryFrame) {
  play_under_any_rules("hpa:cluster=4", 40, [](Playground& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(), "hpa:cluster=4", ground.rules);
    Search search(pathfinder);
    for (int round = 0; round < 4; ++round) {
      const Query query{ground.any_places(1).front(), ground.any_places(1).front()};
      const Occupancy others = units_on(ground, query.start, round / 2 * 20);
      search.start(query.start, query.goal, {.partial = round % 2 == 1, .occupancy = &others});
      Status status = Status::searching;
      for (int frame = 0; status == Status::searching; ++frame) {
        ASSERT_LT(frame, 20'000);
        ground.edit(pathfinder, 4);
        status = search.advance(8);
      }
      const Promise any_path{Quality::any_angle, unbounded};
      ASSERT_EQ(with_walls_for(others, ground)
                    .fault_of(search, status, query,
                              status == Status::partial ? std::nullopt : std::optional(any_path)),
                "");
    }
  });
}

TEST(CoreHpa, ASearchThatIsCutShortHasMadeProgress) {
  Search search(Pathfinder(level_of(300, 100), "hpa"));
  for (const Point goal : {Point{40, 50}, Point{299, 50}}) {
    ASSERT_EQ(search.find({0, 50}, goal, {.partial = true, .max_expanded = 3}), Status::partial);
    EXPECT_GE(search.path().back().x, 3);
  }
}

}  // namespace
}  // namespace gridpath
