#include <array>
#include <cmath>

#include "check/reference_search.hpp"
#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

struct FieldQuery {
  explicit FieldQuery(Playground& ground)
      : flow(ground.random.chance(0.5) ? Flow::to : Flow::from),
        sources(ground.any_places(ground.random.between(1, 4))),
        max_cost(ground.random.chance(0.3) ? ground.random.between(0, 40) : wall) {}

  Flow flow;
  std::vector<Point> sources;
  double max_cost;
};

std::string fault_in_way(const Playground& ground, const FieldQuery& asked, const Field& field,
                         Point cell) {
  std::vector<PackedPoint> path;
  for (const Point point : field.path(cell)) {
    path.push_back(pack(point));
  }
  const std::optional<std::size_t> nearest = field.nearest(cell);
  if (field.cost(cell) == wall || !nearest) {
    return path.empty() && !nearest && field.cost(cell) == wall && field.direction(cell) == Point{}
               ? ""
               : "half reached";
  }
  Point at = cell;
  for (Point way = field.direction(at); way != Point{}; way = field.direction(at, way)) {
    at = at + way;
  }
  const Query query = asked.flow == Flow::to ? Query{cell, at} : Query{at, cell};
  return check_path({ground.grid, ground.rules}, query,
                    {Status::found, field.cost(cell), path.size() - 1}, path, PathForm::cells)
      .value_or(at == asked.sources[*nearest] ? "" : "the directions lead elsewhere");
}

void expect_right(Playground& ground, const FieldQuery& asked, const Field& field) {
  ASSERT_EQ(check_field({ground.grid, ground.rules}, asked.flow, asked.sources, field.costs(),
                        asked.max_cost),
            std::nullopt);
  const std::vector<std::int32_t> nearest = field.all_nearest();
  for (const Point cell : ground.any_places(12)) {
    ASSERT_EQ(fault_in_way(ground, asked, field, cell), "");
    ASSERT_EQ(nearest[ground.grid.extent().index_of(cell)],
              static_cast<std::int32_t>(field.nearest(cell).value_or(-1)));
  }
  const auto reached =
      std::ranges::count_if(field.costs(), [](double cost) { return cost < wall; });
  ASSERT_EQ(field.reached(), reached);
  ASSERT_EQ(field.cells().size(), reached);
}

void spread_costs_widely(Playground& ground) {
  for_each_point(ground.grid.extent(), [&](Point cell) {
    if (ground.grid.is_free(cell)) {
      ground.grid.set_cost(cell, min_cell_cost * std::pow(1e18, ground.random.fraction()));
    }
  });
}

TEST(CoreFields, CostsAreTheShortestAndDirectionsLeadAlongThem) {
  play_under_any_rules("field", 150, [](Playground& ground) {
    if (ground.random.chance(0.2)) {
      spread_costs_widely(ground);
    }
    Field field(Pathfinder(ground.grid.cost_grid(), "auto", ground.rules));
    for (int round = 0; round < 2; ++round) {
      const FieldQuery asked(ground);
      field.start(Flow::to, ground.any_places(1));
      field.advance(30);  // A field that is abandoned half-way must not affect the next one.
      field.compute(asked.flow, asked.sources, asked.max_cost);
      expect_right(ground, asked, field);
    }
  });
}

TEST(CoreFields, AMendedFieldEqualsANewOneEvenIfItWasUnfinished) {
  play_under_any_rules("field", 150, [](Playground& ground) {
    Pathfinder pathfinder(ground.grid.cost_grid(), "auto", ground.rules);
    const FieldQuery asked(ground);
    Field mended(pathfinder);
    Field fresh(pathfinder);
    mended.start(asked.flow, asked.sources, asked.max_cost);
    for (int round = 0; round < 8; ++round) {
      mended.advance(round * 20);
      ground.edit(pathfinder, round * 2);
      const double cost = std::array{wall, 1.0, 1.0, 1.0, wall, 0.01, 1.0, 1.0}[round];
      pathfinder.set_cost(asked.sources.front(), cost);
      ground.grid.set_cost(asked.sources.front(), cost);
      if (round % 3 != 0) {
        mended.mend();
        fresh.compute(asked.flow, asked.sources, asked.max_cost);
        ASSERT_TRUE(std::ranges::equal(mended.costs(), fresh.costs())) << round;
        ASSERT_EQ(mended.all_nearest(), fresh.all_nearest());
      }
    }
    expect_right(ground, asked, mended);
  });
}

TEST(CoreFields, WorkKeepsToTheBudgetTheRangeAndTheEdit) {
  Pathfinder pathfinder(level_of(300, 300), "auto", {.moves = Moves::four});
  Field field(pathfinder);
  field.compute(Flow::from, std::array{Point{150, 150}}, 12);
  EXPECT_EQ(field.expanded(), 313U);
  field.start(Flow::to, std::array{Point{0, 0}});
  for (std::uint64_t frame = 1; !field.advance(1000); ++frame) {
    ASSERT_EQ(field.expanded(), frame * 1000);
  }
  pathfinder.fill({{100, 0}, 8, 8}, wall);
  field.mend();
  EXPECT_EQ(field.expanded(), (300U * 300) + (192 * 8));
}

TEST(CoreFields, OneWholeFieldAfterAnotherLeavesNothingBehind) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Playground ground(seed, {.moves = Moves::four}, false);
    Pathfinder pathfinder(ground.grid.view(), "field", ground.rules);
    Field field(pathfinder);
    for (int round = 0; round < 20; ++round) {
      const std::vector<Point> sources = ground.any_places(2);
      const double max_cost = ground.random.chance(0.2) ? 5 : wall;
      field.compute(Flow::to, sources, max_cost);
      ASSERT_EQ(
          check_field({ground.grid, ground.rules}, Flow::to, sources, field.costs(), max_cost),
          std::nullopt);
      ASSERT_EQ(field.expanded(), field.reached());
      ground.edit(pathfinder, 25);
      if (ground.random.chance(0.3)) {
        field.mend();
      }
    }
  }
}

TEST(CoreFields, BadInputLeavesTheFieldAsItWas) {
  Field field{Pathfinder(level_of(3, 1))};
  EXPECT_EQ(kind_of([&] { field.mend(); }), ErrorKind::bad_input);
  field.compute(Flow::to, std::array{Point{0, 0}});
  EXPECT_EQ(kind_of([&] { field.compute(Flow::to, {}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { field.compute(Flow::to, std::array{Point{3, 0}}); }),
            ErrorKind::outside_map);
  EXPECT_EQ(kind_of([&] { field.compute(Flow::to, std::array{Point{1, 0}}, -1); }),
            ErrorKind::bad_input);
  EXPECT_EQ(field.cost({2, 0}), 2);
}

TEST(CoreFields, TheCheckerSeesOneWrongCell) {
  const Grid grid({3, 1});
  const auto is_right = [&](std::array<double, 3> costs, double max_cost) {
    return !check_field({grid, {}}, Flow::to, std::array{Point{0, 0}}, costs, max_cost);
  };
  EXPECT_TRUE(is_right({0, 1, wall}, 1));
  EXPECT_FALSE(is_right({0, 1, 2}, 1));
  EXPECT_FALSE(is_right({0, 1, wall}, 2));
  EXPECT_FALSE(is_right({0, 1, 2.001}, wall));
}

void expect_right_matrix(Playground& ground, const char* algorithm) {
  std::vector<Point> from = ground.any_places(ground.random.between(1, 9));
  const std::vector<Point> to = ground.any_places(ground.random.between(1, 30));
  from.push_back(to.front());
  const std::vector<double> costs =
      Pathfinder(ground.grid.cost_grid(), algorithm, ground.rules).matrix(from, to);
  auto cost = costs.begin();
  for (const Point start : from) {
    const std::vector<double> due =
        reference_field({ground.grid, ground.rules}, Flow::from, {&start, 1});
    for (const Point goal : to) {
      const double shortest = due[ground.grid.extent().index_of(goal)];
      ASSERT_TRUE(*cost == shortest ||
                  std::abs(*cost - shortest) < 1e-9 * std::min(*cost, shortest))
          << *cost << " for " << shortest;
      ++cost;
    }
  }
}

TEST(CoreMatrix, EveryPairHasItsShortestCost) {
  for (const char* const algorithm : {"auto", "hub"}) {
    play_under_any_rules(algorithm, 60, [&](Playground& ground) {
      if (ground.has_costs && ground.random.chance(0.3)) {
        spread_costs_widely(ground);
      }
      expect_right_matrix(ground, algorithm);
    });
  }
}

TEST(CoreMatrix, SoHasItFromCornersInEachShapeOfIndex) {
  for (int map = 0; map < 60; ++map) {
    Playground ground(map, {}, false);
    std::size_t bytes = Pathfinder(ground.grid.cost_grid(), "hub").preparation().bytes.value_or(0);
    for (int round = 0; round < 4; ++round, bytes = bytes * 2 / 3) {
      const std::string algorithm =
          "hub:memory=" + std::to_string(1.01e-6 * static_cast<double>(bytes));
      const std::optional<ErrorKind> refusal =
          kind_of([&] { expect_right_matrix(ground, algorithm.c_str()); });
      ASSERT_TRUE(!refusal || refusal == ErrorKind::too_large);
    }
  }
}

}  // namespace
}  // namespace gridpath
