#include <gtest/gtest.h>

#include "gridpath/check/reference_search.hpp"
#include "gridpath/generate/maps.hpp"
#include "gridpath/generate/queries.hpp"
#include "gridpath/grid/regions.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

constexpr Extent extent{90, 61};
constexpr std::array kinds{MapKind::random, MapKind::maze, MapKind::rooms, MapKind::caves,
                           MapKind::terrain};

TEST(GenerateMap, TheSeedDecides) {
  for (const MapKind kind : kinds) {
    const Grid grid = generate_map({kind, extent, 5});
    EXPECT_EQ(grid.extent(), extent);
    EXPECT_EQ(grid.has_costs(), kind == MapKind::terrain);
    EXPECT_EQ(grid, generate_map({kind, extent, 5}));
    EXPECT_NE(grid, generate_map({kind, extent, 6}));
  }
}

TEST(GenerateMap, MazesAndRoomsOfAnySizeAreConnected) {
  for (const MapKind kind : {MapKind::maze, MapKind::rooms}) {
    for (int width = 1; width < 40; ++width) {
      const Grid grid = generate_map({.kind = kind, .extent = {width, 41 - width}, .scale = 3});
      EXPECT_EQ(Regions(MoveGraph(grid, {})).count(), 1) << grid;
    }
  }
}

TEST(GenerateQueries, CostsAreExactAndBucketsRise) {
  for (const MapKind kind : kinds) {
    const Grid grid = generate_map({kind, extent, 5});
    const std::vector<ScenarioRow> rows = generate_queries(grid, {}, 30, 1);
    EXPECT_EQ(rows.size(), 30);
    EXPECT_TRUE(std::ranges::is_sorted(rows, {}, &ScenarioRow::bucket));
    for (const ScenarioRow& row : rows) {
      EXPECT_NEAR(row.cost, reference_search({grid, {}}, row.query).value_or(-1), 1e-9);
    }
  }
}

TEST(GenerateQueries, RefusesAMapWithoutAStep) {
  EXPECT_EQ(error_of([] { std::ignore = generate_queries(grid_from({".#."}), {}, 1, 1); }),
            "no two cells of the map are connected, so it has no queries");
}

}  // namespace
}  // namespace gridpath
