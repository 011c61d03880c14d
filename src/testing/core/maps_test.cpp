#include <array>
#include <cmath>

#include "testing/core/playground.hpp"

namespace gridpath {
namespace {

std::vector<double> costs_in(const GridView& view) {
  const Pathfinder pathfinder(view);
  return {pathfinder.cost({0, 0}), pathfinder.cost({1, 0}), pathfinder.cost({0, 1}),
          pathfinder.cost({1, 1})};
}

TEST(CoreMaps, AnArrayOfAnyTypeAndLayoutIsRead) {
  const std::vector<double> expected{1, wall, 3, 4};
  const std::array<float, 4> rows{1, 0, 3, 4};
  EXPECT_EQ(costs_in({rows.data(), 2, 2}), expected);
  const std::array<std::int16_t, 4> columns{1, 3, -1, 4};
  EXPECT_EQ(costs_in(GridView(columns.data(), 2, 2).strided(4, 2)), expected);
  const std::array<std::uint8_t, 6> upside_down{2, 3, 99, 0, 1, 99};
  EXPECT_EQ(costs_in(GridView(&upside_down[3], 2, 2, expected).strided(1, -3)), expected);
  const std::array open{true, false, true, true};
  EXPECT_EQ(costs_in({open.data(), 2, 2}), (std::vector<double>{1, wall, 1, 1}));

  const std::array<float, 4> spoilt{1, NAN, 1, 1};
  EXPECT_EQ(kind_of([&] { costs_in({spoilt.data(), 2, 2}); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { costs_in({upside_down.data(), 2, 2, expected}); }), ErrorKind::bad_input);
}

TEST(CoreMaps, ACostThatNoCellHasLeavesAMapPlain) {
  const std::array<std::uint8_t, 2> classes{0, 1};
  EXPECT_EQ(Pathfinder({classes.data(), 2, 1, std::array{1.0, wall, 5.0}}).resolved(), "jps");
}

TEST(CoreMaps, EachKindOfUnitFollowsASharedMap) {
  const std::array<std::array<double, 3>, 3> tables{{{1, 4, wall}, {1, 1, wall}, {2, wall, 0.5}}};
  const std::array algorithms{"astar", "jps", "hpa:cluster=4"};
  TerrainMap terrain(std::vector<std::uint8_t>(30 * 20), 30, 20);
  std::vector<Search> searches;
  std::vector<Playground> grounds;
  for (int kind = 0; kind < 3; ++kind) {
    const Rules rules{.unit_size = kind == 1 ? 2 : 1};
    searches.emplace_back(Pathfinder(terrain, tables[kind], algorithms[kind], rules));
    grounds.emplace_back(kind, rules, false).grid = Grid({30, 20});
  }
  for (int round = 0; round < 300; ++round) {
    Playground& ground = grounds[round % 3];
    const auto terrain_class = static_cast<std::uint8_t>(ground.random.below(3));
    terrain.set_classes(std::array{CellClass{ground.any_cell(), terrain_class}});
    terrain.fill({{round % 27, round % 19}, 3, 2}, round % 4 == 0 ? terrain_class : 0);
    for_each_point(ground.grid.extent(), [&](Point cell) {
      ground.grid.set_cost(cell, tables[round % 3][terrain.class_of(cell)]);
    });
    Search& search = searches[round % 3];
    const Query query = ground.any_query();
    ASSERT_EQ(ground.fault_of(search, search.find(query.start, query.goal), query,
                              describe_algorithm(algorithms[round % 3]).promise),
              "");
  }
}

TEST(CoreMaps, AKindOfUnitHoldsNoCopyOfTheCosts) {
  const TerrainMap terrain(std::vector<std::uint8_t>(1000 * 1000), 1000, 1000);
  EXPECT_LT(Pathfinder(terrain, std::array{2.0}, "sweep").preparation().bytes, 1'500'000U);
}

TEST(CoreMaps, ASharedMapRefusesWhatOneKindCannotFollow) {
  TerrainMap terrain(std::vector<std::uint8_t>(4), 2, 2);
  Pathfinder walker(terrain, std::array{1.0, wall});
  EXPECT_EQ(kind_of([&] { terrain.fill({}, 2); }), ErrorKind::bad_input);
  EXPECT_EQ(kind_of([&] { walker.set_cost({}, wall); }), ErrorKind::bad_input);
  {
    const Pathfinder fixed(terrain, std::array{1.0, wall}, "hub");
    EXPECT_EQ(kind_of([&] { terrain.fill({}, 1); }), ErrorKind::unsupported);
    EXPECT_EQ(walker.cost({}), 1);
  }
  terrain.fill({}, 1);
  EXPECT_EQ(walker.cost({}), wall);
}

}  // namespace
}  // namespace gridpath
