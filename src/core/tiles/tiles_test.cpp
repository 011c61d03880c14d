// The contract suites try `sweep` and `overlay` on small maps. These tests use maps of many tiles.

#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "check/checker.hpp"
#include "check/reference_search.hpp"
#include "generate/maps.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/random.hpp"
#include "support/vector_level.hpp"
#include "testing/fixtures.hpp"
#include "testing/irregular_rules.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

/// Returns a cost from the whole legal range, or from a narrow one in which many paths tie.
double any_tile_cost(Random& random, bool is_wide) {
  return is_wide ? min_cell_cost * std::pow(max_cell_cost / min_cell_cost, random.fraction())
                 : random.between(1, 3);
}

CellRect any_site(Extent map, int most_side, Random& random) {
  const Point corner{random.below(map.width), random.below(map.height)};
  return {corner, std::min(random.between(1, most_side), map.width - corner.x),
          std::min(random.between(1, most_side), map.height - corner.y)};
}

Rules any_tile_rules(Random& random) {
  return {.moves = random.chance(0.25) ? Moves::four : Moves::eight,
          .corners = static_cast<Corners>(random.below(3)),
          .unit_size = random.chance(0.25) ? 2 : 1,
          .step_cost = static_cast<StepCost>(random.below(3)),
          .unit_pays = static_cast<UnitPays>(random.below(2)),
          .diagonal_cost = random.chance(0.25) ? 1 + random.fraction() : Rules().diagonal_cost,
          .radius = random.chance(0.1) ? 1.0 : 0.0};
}

/// Returns hills with rough sides.
Elevation any_hills(Extent extent, Random& random) {
  std::vector<double> heights;
  for_each_point(extent, [&](Point cell) {
    heights.push_back(std::abs((cell.x % 50) - 25) - std::abs((cell.y % 34) - 17) +
                      (2 * random.fraction()));
  });
  return {std::move(heights), extent.width, extent.height};
}

/// Returns the rules, to which it adds the hills and rules for slopes one time in three, and
/// true lengths one time in four.
Rules perhaps_on(const Elevation& hills, Rules rules, Random& random) {
  if (random.below(3) == 0) {
    rules.elevation = &hills;
    rules.cell_size = random.between(2, 8);
    rules.climb = {random.fraction(), random.below(2) * random.fraction()};
    rules.walk = static_cast<Walk>(random.below(3));
    rules.max_slope = random.chance(0.5) ? MaxSlope{} : MaxSlope{0.4, random.between(4, 6) / 10.0};
  }
  if (random.below(4) == 0) {
    add_true_lengths(rules, random);
  }
  return rules;
}

/// Returns a map of patches, speckled with walls and other costs.
Grid patchy_map(Extent extent, bool is_wide, Random& random) {
  Grid grid(extent, any_tile_cost(random, is_wide));
  for (const int side : {40, 8, 1}) {
    const std::size_t count = extent.cell_count() / (side * side) / random.between(1, 12);
    for (std::size_t patch = 0; patch < count; ++patch) {
      const double cost = side < 40 && random.chance(0.3) ? wall : any_tile_cost(random, is_wide);
      for_each_point(area_of(any_site(extent, side, random)),
                     [&](Point cell) { grid.set_cost(cell, cost); });
    }
  }
  return grid;
}

void expect_reference_cost(Search& search, Status status, const StepRules& rules, Point start,
                           std::span<const Point> goals) {
  double least = wall;
  for (const Point goal : goals) {
    if (rules.fits(start) && rules.fits(goal)) {
      least = std::min(least, reference_search(rules, {start, goal}).value_or(wall));
    }
  }
  ASSERT_EQ(status == Status::found, least < wall);
  if (status == Status::found) {
    EXPECT_NEAR(search.cost(), least, 1e-10 * least);
    std::vector<PackedPoint> cells(search.path().size());
    std::ranges::transform(search.path(), cells.begin(), pack);
    EXPECT_EQ(check_path(rules, {start, search.goal()}, {status, search.cost(), search.steps()},
                         cells, PathForm::cells),
              std::nullopt);
  }
}

/// Edits a map again and again, and after each edit asks for paths, some of them among other units.
void mix_edits_and_queries(const char* algorithm, Random& random) {
  const Extent extent{random.between(30, 110), random.between(30, 110)};
  const bool is_wide = random.chance(0.5);
  const Elevation hills = any_hills(extent, random);
  const Rules rules = perhaps_on(hills, any_tile_rules(random), random);
  Grid grid = random.chance(0.1) ? Grid(extent) : patchy_map(extent, is_wide, random);
  Pathfinder pathfinder(grid.view(), algorithm, rules);
  Search search(pathfinder);
  const auto any_cell = [&] { return any_site(extent, 1, random).corner; };
  for (int edit = 0; edit < 6; ++edit) {
    const CellRect site = any_site(extent, 20, random);
    const double cost = random.chance(0.3) ? wall : any_tile_cost(random, is_wide);
    pathfinder.fill(site, cost);
    for_each_point(area_of(site), [&](Point cell) { grid.set_cost(cell, cost); });
    const Point start = any_cell();
    std::vector<Point> goals(edit % 3 == 2 ? 3 : 1);
    std::ranges::generate(goals, any_cell);
    Occupancy units;
    Grid among_units = grid;
    for (int unit = edit % 2 == 1 && rules.radius == 0 ? 200 : 0; unit > 0; --unit) {
      if (const Point cell = any_cell(); longer_side(cell - start) > 1) {
        units.occupy(cell);
        among_units.set_cost(cell, wall);
      }
    }
    const Status status = search.find_nearest(start, goals, {.occupancy = &units});
    expect_reference_cost(search, status, {among_units, rules}, start, goals);
  }
}

TEST(Tiles, EveryAnswerEqualsTheReferenceAfterEveryEditOnEveryInstructionSet) {
  for (int level = 0; level <= static_cast<int>(best_vector_level()); ++level) {
    vector_level = static_cast<VectorLevel>(level);
    for (int round = 0; round < cases_to_try(12) && !HasFailure(); ++round) {
      for (const char* const algorithm : {"sweep", "overlay"}) {
        SCOPED_TRACE(concat(algorithm, " ", name_of(vector_level), " round ", round));
        Random random(test_seed((100 * round) + level));
        mix_edits_and_queries(algorithm, random);
      }
    }
  }
}

TEST(Tiles, ASweptFieldEqualsDijkstrasToTheLastBit) {
  Random random(test_seed(7));
  for (int round = 0; round < 40; ++round) {
    const Extent extent{random.between(1, 100), random.between(1, 100)};
    const Elevation hills = any_hills(extent, random);
    const Rules rules = perhaps_on(hills, any_tile_rules(random), random);
    const Pathfinder pathfinder(patchy_map(extent, round % 2 == 0, random).view(), "field", rules);
    std::vector<Point> sources(random.between(1, 3));
    std::ranges::generate(sources, [&] { return any_site(extent, 1, random).corner; });
    const auto flow = static_cast<Flow>(random.below(2));
    const double most = round % 3 == 0 ? 20 * any_tile_cost(random, round % 2 == 0) : wall;
    Field swept(pathfinder);
    Field sliced(pathfinder);
    swept.compute(flow, std::array{Point{}});
    swept.compute(flow, sources, most);
    sliced.start(flow, sources, most);
    sliced.mend();
    ASSERT_TRUE(std::ranges::equal(swept.costs(), sliced.costs())) << "round " << round;
    ASSERT_EQ(swept.cells(), sliced.cells());
    ASSERT_EQ(swept.expanded(), sliced.expanded());
  }
}

TEST(Tiles, ALargeFieldIsTheSameOnAnyNumberOfThreads) {
  const Grid grid = generate_map({.kind = MapKind::terrain, .extent = {900, 600}, .seed = 3});
  const auto costs_on = [&](std::size_t threads) {
    Field field(Pathfinder(grid.view(), "field", {}, {.workers = {threads}}));
    field.compute(Flow::to, std::array{Point{450, 300}, Point{10, 10}, Point{700, 100}});
    EXPECT_GT(field.reached(), 400'000U);
    return std::vector(field.costs().begin(), field.costs().end());
  };
  EXPECT_TRUE(costs_on(1) == costs_on(3));
}

TEST(Tiles, AFieldThatWasCancelledCanBeFinished) {
  const Grid grid({800, 700}, 2);
  // This job system starts so late that the first question whether to go on is due at once.
  const auto run_late = [](std::size_t count, const std::function<void(std::size_t)>& task) {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    for (std::size_t number = 0; number < count; ++number) {
      task(number);
    }
  };
  Field field(Pathfinder(grid.view(), "field", {}, {.workers = {2, run_late}}));
  const std::string error =
      error_of([&] { field.compute(Flow::to, std::array{Point{}}, wall, [] { return false; }); });
  EXPECT_NE(error.find("cancelled"), std::string::npos) << error;
  field.mend();
  EXPECT_EQ(field.reached(), grid.free_count());
  EXPECT_EQ(field.cost({799, 0}), 2 * 799);
}

TEST(Tiles, AFieldInANarrowMazeIsRightAlthoughSweepsGiveUp) {
  const Grid grid =
      generate_map({.kind = MapKind::maze, .extent = {151, 151}, .seed = 1, .scale = 1});
  Field field(Pathfinder(grid.view(), "field"));
  const std::array source{grid.is_free({}) ? Point{} : Point{1, 1}};
  field.compute(Flow::from, source);
  EXPECT_EQ(field.reached(), grid.free_count());
  EXPECT_EQ(check_field({grid, {}}, Flow::from, source, field.costs()), std::nullopt);
}

TEST(Tiles, TheOverlayLeavesMostOfTheMapUnswept) {
  Grid grid = generate_map({.kind = MapKind::terrain, .extent = {400, 400}, .seed = 3});
  for_each_point(grid.extent(),
                 [&](Point cell) { grid.set_cost(cell, std::min(grid.cost(cell), 9.0)); });
  const auto tiles_opened_by = [&](const char* algorithm) {
    Search search(Pathfinder(grid.view(), algorithm));
    EXPECT_EQ(search.find({10, 10}, {390, 380}), Status::found);
    return search.counters().generated;
  };
  EXPECT_LT(4 * tiles_opened_by("overlay"), tiles_opened_by("sweep"));
}

TEST(Tiles, TheOverlayDoesNotCircleWhereTilesHaveUnrelatedUnits) {
  Grid grid({300, 300}, 1.2345678);
  Random random(1);
  for (int patch = 0; patch < 60; ++patch) {
    const double cost = 1 + (3 * random.fraction());
    for_each_point(area_of(any_site(grid.extent(), 50, random)),
                   [&](Point cell) { grid.set_cost(cell, cost); });
  }
  const auto expanded_by = [&](const char* algorithm) {
    Search search(Pathfinder(grid.view(), algorithm));
    EXPECT_EQ(search.find({3, 3}, {290, 280}), Status::found);
    return search.expanded();
  };
  EXPECT_LT(expanded_by("overlay"), 2 * expanded_by("sweep"));
}

TEST(Tiles, AUnitBesideADiagonalStepCanMakeItCheaper) {
  Grid grid({64, 64}, 3);
  Occupancy units;
  Grid among_units = grid;
  for (int along = 0; along < 63; ++along) {
    for (const Point cell : {Point{along + 1, along}, Point{along, along + 1}}) {
      grid.set_cost(cell, 100);
      among_units.set_cost(cell, wall);
      units.occupy(cell);
    }
  }
  const Rules rules{.corners = Corners::allow, .step_cost = StepCost::touched};
  Search search(Pathfinder(grid.view(), "overlay", rules));
  const std::array goal{Point{63, 60}};
  const Status status = search.find({2, 0}, goal.front(), {.occupancy = &units});
  expect_reference_cost(search, status, {among_units, rules}, {2, 0}, goal);
  const std::array far_end{Point{63, 63}};
  expect_reference_cost(search, search.find({0, 0}, far_end.front(), {.occupancy = &units}),
                        {among_units, rules}, {0, 0}, far_end);
}

TEST(Tiles, APartialPathUnderTheOverlayMakesHeadwayWithinASmallLimit) {
  Search search(Pathfinder(Grid({400, 400}, 2).view(), "overlay"));
  EXPECT_EQ(search.find({0, 0}, {399, 399}, {.partial = true, .max_expanded = 30}),
            Status::partial);
  EXPECT_GE(search.steps(), 15U);
}

}  // namespace
}  // namespace gridpath
