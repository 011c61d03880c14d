#include <gtest/gtest.h>

#include "check/reference_search.hpp"
#include "generate/cell_groups.hpp"
#include "generate/maps.hpp"
#include "generate/queries.hpp"
#include "grid/regions.hpp"
#include "testing/allocations.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

constexpr Extent sample_extent{90, 61};
constexpr std::array kinds{MapKind::random, MapKind::maze, MapKind::rooms, MapKind::caves,
                           MapKind::terrain};

TEST(GenerateMap, TheSeedDecides) {
  for (const MapKind kind : kinds) {
    const Grid grid = generate_map({kind, sample_extent, 5});
    EXPECT_EQ(grid.extent(), sample_extent);
    EXPECT_EQ(grid.has_costs(), kind == MapKind::terrain);
    EXPECT_EQ(grid, generate_map({kind, sample_extent, 5}));
    EXPECT_NE(grid, generate_map({kind, sample_extent, 6}));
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
    const Grid grid = generate_map({kind, sample_extent, 5});
    const std::vector<ScenarioRow> rows = generate_queries(grid, {}, 30, 1);
    EXPECT_EQ(rows.size(), 30);
    EXPECT_TRUE(std::ranges::is_sorted(rows, {}, &ScenarioRow::bucket));
    for (const ScenarioRow& row : rows) {
      EXPECT_NEAR(row.cost, reference_search({grid, {}}, row.query).value_or(-1), 1e-9);
    }
  }
}

TEST(GenerateQueries, ASeedGivesTheSameQueriesInEveryVersion) {
  const Grid grid = generate_map({.extent = sample_extent, .seed = 5, .density = 0.4});
  std::string queries;
  for (const ScenarioRow& row : generate_queries(grid, {}, 3, 7)) {
    queries += to_string(row.query.start) + " to " + to_string(row.query.goal) + "; ";
  }
  EXPECT_EQ(queries, "87,16 to 87,13; 70,7 to 73,5; 3,56 to 3,31; ");
}

TEST(GenerateQueries, TakesUnderTwoBytesOfHeapACell) {
  const Grid grid({1000, 1000});
  EXPECT_LT(peak_heap_bytes([&] { std::ignore = generate_queries(grid, {}, 5, 1); }),
            2 * grid.extent().cell_count());
}

TEST(CellGroups, NumbersTheCellsOfEachRegionInReadingOrder) {
  expect_always({}, false, 60, [](const Problem& problem) {
    const MoveGraph graph(problem.grid, problem.rules);
    const Regions regions(graph);
    const CellGroups groups(graph, &regions);
    std::vector<std::uint32_t> counts(regions.count());
    bool is_right = true;
    for_each_point(graph.extent(), [&](Point cell) {
      if (!graph.moves(cell).empty()) {
        is_right = is_right && groups.cell(regions.of(cell), counts[regions.of(cell)]++) == cell;
      }
    });
    for (std::uint32_t region = 0; region < regions.count(); ++region) {
      is_right = is_right && groups.size(region) == counts[region];
    }
    return is_right ? "" : "the numbers differ";
  });
}

TEST(GenerateQueries, RefusesAMapWithoutAStep) {
  EXPECT_EQ(error_of([] { std::ignore = generate_queries(grid_from({".#."}), {}, 1, 1); }),
            "no two cells of the map are connected, so it has no queries");
}

}  // namespace
}  // namespace gridpath
