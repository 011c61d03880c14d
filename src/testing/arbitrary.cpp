#include "testing/arbitrary.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

#include "generate/maps.hpp"
#include "grid/elevation.hpp"
#include "support/names.hpp"
#include "support/random.hpp"
#include "testing/fixtures.hpp"
#include "testing/irregular_rules.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

constexpr int queries_per_problem = 10;

int pick(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

/// Returns a random map size: tiny, thin, or with a side near a machine word's width. Braces fix
/// the order of the picks, so that every compiler tests the same cases.
Extent pick_extent() {
  const int word = *rc::gen::element(56, 64, 112, 128);
  const int around_a_word = word + pick(-2, 2);
  const Extent extent = *rc::gen::elementOf(std::vector<Extent>{{pick(1, 8), pick(1, 8)},
                                                                {pick(1, 40), pick(1, 40)},
                                                                {pick(1, 150), 1},
                                                                {around_a_word, pick(2, 12)},
                                                                {around_a_word, pick(20, 70)}});
  return *rc::gen::arbitrary<bool>() ? Extent{extent.height, extent.width} : extent;
}

MapRecipe pick_recipe() {
  MapRecipe recipe{.kind = *rc::gen::element(MapKind::random, MapKind::random, MapKind::random,
                                             MapKind::caves, MapKind::rooms, MapKind::maze),
                   .extent = pick_extent(),
                   .seed = static_cast<std::uint64_t>(pick(0, 1 << 30))};
  if (recipe.kind == MapKind::random) {
    recipe.density = *rc::gen::element(0.0, 0.005, 0.03, 0.1, 0.2, 0.3, 0.4, 0.6);
  } else {
    recipe.scale = pick(1, 12);
  }
  return recipe;
}

void add_costs(Grid& grid, Random& random) {
  const auto costs = *rc::gen::element<std::vector<double>>(
      std::vector<double>{1, 1, 1, 2}, std::vector<double>{0.25, 1, 1, 3.5, 9},
      std::vector<double>{min_fixed_point_cost, 1, max_fixed_point_cost},
      std::vector<double>{min_cell_cost, min_cell_cost, 3e-9, 1, max_cell_cost});
  for_each_point(grid.extent(), [&](Point point) {
    if (grid.is_free(point)) {
      grid.set_cost(point, costs[random.below(costs.size())]);
    }
  });
}

/// Returns a random cell, trying up to four times for one on which the unit fits.
Point random_end(const StepRules& rules, Random& random) {
  Point point;
  for (int tries = 0; tries == 0 || (tries < 4 && !rules.fits(point)); ++tries) {
    point = {random.below(rules.grid().width()), random.below(rules.grid().height())};
  }
  return point;
}

/// Generates a map, and narrows it until it has at most `most_free_cells` free cells. Its longer
/// side, which was chosen as an edge case, stays.
Grid map_that_fits(MapRecipe recipe, std::size_t most_free_cells) {
  Grid grid = generate_map(recipe);
  while (grid.free_count() > most_free_cells) {
    auto& [width, height] = recipe.extent;
    int& shorter = width < height ? width : height;
    shorter = (shorter + 2) / 3;
    grid = generate_map(recipe);
  }
  return grid;
}

/// Gives a problem rough hills, a few of whose heights are missing, and random rules for slopes.
void add_slopes(Problem& problem, Random& random) {
  const Extent extent = problem.grid.extent();
  const double roughness = random.between(0, 3);
  std::vector<double> heights;
  for_each_point(extent, [&](Point cell) {
    const int hill = std::abs((cell.x % 22) - 11) + std::abs((cell.y % 14) - 7) - 9;
    heights.push_back(random.chance(0.005) ? std::nan("") : hill + (roughness * random.below(3)));
  });
  problem.elevation =
      std::make_shared<const Elevation>(std::move(heights), extent.width, extent.height);
  Rules& rules = problem.rules;
  rules.elevation = problem.elevation.get();
  rules.cell_size = random.chance(0.5) ? 5 : 12.5;
  rules.walk = static_cast<Walk>(random.below(3));
  rules.climb = {random.below(3) * 1.5, random.below(2) * 0.25};
  for (double* const limit : {&rules.max_slope.up, &rules.max_slope.down}) {
    *limit = random.chance(0.5) ? no_slope_limit : random.between(1, 3) / 5.0;
  }
  wall_missing_heights(problem.grid, rules);
}

Problem pick_problem(Rules rules, bool with_costs, Limits limits) {
  rules.unit_size = *rc::gen::element(1, 1, 1, 1, 1, 2, 3);
  const MapRecipe recipe = pick_recipe();
  Problem problem{.grid = map_that_fits(recipe, limits.most_free_cells), .rules = rules};
  Random random(recipe.seed + 1);
  if (with_costs) {
    add_costs(problem.grid, random);
    problem.rules.step_cost =
        *rc::gen::element(StepCost::enter, StepCost::enter, StepCost::mean, StepCost::touched);
    problem.rules.unit_pays = *rc::gen::element(UnitPays::corner, UnitPays::max);
  }
  problem.rules.radius = *rc::gen::element(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.5);
  if (with_costs && pick(0, 3) == 0) {
    problem.rules.clearance = {pick(3, 9) / 2.0, pick(1, 9) / 2.0};
  }
  if (with_costs && limits.takes_slopes && recipe.seed % 3 == 0) {
    add_slopes(problem, random);
  }
  if (limits.takes_any_graph && recipe.seed / 6 % 3 == 0) {
    problem.links = make_irregular(problem.rules, problem.grid.extent(), random);
  }
  if (with_costs && limits.takes_slopes && recipe.seed / 18 % 3 == 0) {
    add_true_lengths(problem.rules, random);
  }
  problem.rules.anchor = recipe.seed % 2 == 0 ? Anchor::centre : Anchor::corner;
  problem.queries.resize(queries_per_problem);
  for (Query& query : problem.queries) {
    query = {random_end(problem.step_rules(), random), random_end(problem.step_rules(), random)};
  }
  return problem;
}

std::string describe(const Problem& problem, const std::string& fault) {
  std::ostringstream text;
  text << fault << "\nmoves " << name_of(problem.rules.moves) << ", corners "
       << name_of(problem.rules.corners) << ", unit size " << problem.rules.unit_size
       << ", step cost " << name_of(problem.rules.step_cost) << ", unit pays "
       << name_of(problem.rules.unit_pays) << ", anchor " << name_of(problem.rules.anchor)
       << ", radius " << problem.rules.radius << ", clearance " << problem.rules.clearance.distance
       << ',' << problem.rules.clearance.cost << (problem.elevation ? ", with heights" : "")
       << ", topology " << name_of(problem.rules.topology) << ", wrap "
       << name_of(problem.rules.wrap) << ", links " << (problem.links ? problem.links->size() : 0)
       << ", aspect " << problem.rules.aspect << ", latitudes " << problem.rules.latitudes.north
       << ',' << problem.rules.latitudes.south << problem.grid;
  return text.str();
}

}  // namespace

void expect_always(Rules rules, bool with_costs, int cases, const Property& property,
                   Limits limits) {
  rc::detail::TestParams params;
  params.seed = test_seed(1 + static_cast<std::uint64_t>(rules.corners) + (with_costs ? 8 : 0));
  params.maxSuccess = cases;
  const auto holds = [&] {
    const Problem problem = pick_problem(rules, with_costs, limits);
    if (const std::string fault = property(problem); !fault.empty()) {
      RC_FAIL(describe(problem, fault));
    }
  };
  const auto result = rc::detail::checkTestable(holds, rc::detail::TestMetadata(), params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

std::vector<Rules> every_rule_set() {
  return {{.moves = Moves::four}, {}, {.corners = Corners::one}, {.corners = Corners::allow}};
}

}  // namespace gridpath
