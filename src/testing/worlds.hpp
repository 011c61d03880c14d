#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "check/step_rules.hpp"
#include "simulate/run_checker.hpp"
#include "simulate/simulation.hpp"
#include "support/random.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"
#include "testing/irregular_rules.hpp"
#include "testing/seeds.hpp"

namespace gridpath {

inline World world_of(const std::vector<std::string>& rows, std::vector<UnitSpec> units,
                      std::vector<Event> events = {}) {
  return {grid_from(rows), {.moves = Moves::four}, std::move(units), std::move(events)};
}

inline WorldRun checked_run(const World& world, const PlannerSettings& planner,
                            int most_ticks = 10'000) {
  require_playable(world);
  WorldRun run = simulate(world, {planner, most_ticks});
  EXPECT_EQ(check_run(world, run), std::nullopt);
  EXPECT_LE(run.max_tick_expanded, planner.budget);
  EXPECT_LE(run.lower_bound, run.sum_of_costs + 1e-6);
  return run;
}

inline bool all_succeed(const WorldRun& run) {
  return std::ranges::none_of(run.units, is_failure, &UnitRun::outcome);
}

inline Point any_cell(Extent extent, Random& random) {
  return {random.below(extent.width), random.below(extent.height)};
}

inline Grid random_ground(Random& random) {
  Grid grid(Extent{random.between(3, 14), random.between(3, 12)});
  const double density = 0.25 * random.fraction();
  const bool has_costs = random.chance(0.3);
  for_each_point(grid.extent(), [&](Point cell) {
    grid.set_cost(cell, random.chance(density) ? wall : has_costs ? 0.5 * random.between(1, 8) : 1);
  });
  return grid;
}

inline void add_random_unit(World& world, Random& random) {
  UnitSpec unit{std::to_string(world.units.size()), any_cell(world.grid.extent(), random),
                random.chance(0.15) ? 2 : 1};
  const auto is_hit = [&](const UnitSpec& other) {
    return square_at(other.at, other.size).overlaps(square_at(unit.at, unit.size));
  };
  if (!StepRules(world.grid, world.rules_for(unit.size)).fits(unit.at) ||
      std::ranges::any_of(world.units, is_hit)) {
    return;
  }
  if (!world.units.empty() && random.chance(0.2)) {
    unit.quarry = random.below(world.units.size());
    unit.range = random.between(1, 12);
  } else if (random.chance(0.9)) {
    unit.goal = any_cell(world.grid.extent(), random);
  }
  unit.priority = random.below(3);
  unit.period = random.chance(0.2) ? random.between(2, 3) : 1;
  unit.gathers = random.chance(0.2);
  world.units.push_back(unit);
}

/// Returns a crowded random world with large units, chasers, doors under units and unreachable
/// goals.
inline World random_world(std::uint64_t seed) {
  Random random(test_seed(seed));
  World world{random_ground(random), every_rule_set()[seed % 4]};
  for (int tries = random.between(1, 12); tries > 0; --tries) {
    add_random_unit(world, random);
  }
  for (int left = random.below(8); left > 0 && !world.units.empty(); --left) {
    const Point cell = any_cell(world.grid.extent(), random);
    const int every = random.chance(0.5) ? random.between(2, 12) : 0;
    world.events.push_back({random.below(8), every, {cell}});
    world.events.push_back({random.below(16), every, {}, {cell}});
    if (random.chance(0.2)) {
      world.events.push_back(
          {.tick = random.below(16), .new_goal = NewGoal{random.below(world.units.size()), cell}});
    }
  }
  return world;
}

/// This is a random world with links, cells that are not squares or edges that meet, or with
/// heights.
struct IrregularWorld {
  explicit IrregularWorld(std::uint64_t seed) : world(random_world(seed)) {
    Random random(test_seed(seed + 1));
    const Extent map = world.grid.extent();
    if (seed % 3 == 0) {
      std::vector<double> heights(map.cell_count());
      std::ranges::generate(heights, [&] { return random.below(4); });
      world.rules.elevation = &elevation.emplace(std::move(heights), map.width, map.height);
      world.rules.climb = {1, 0.25};
      world.rules.max_slope = {2, 3};
    }
    if (seed % 6 != 0) {
      links = make_irregular(world.rules, map, random);
      for (UnitSpec& unit : world.units) {
        unit.size = 1;
      }
    }
  }

  World world;
  std::optional<Elevation> elevation;
  std::shared_ptr<const Links> links;
};

}  // namespace gridpath
