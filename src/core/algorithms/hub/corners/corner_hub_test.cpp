#include "algorithms/hub/corners/corner_hub.hpp"

#include <gmock/gmock.h>

#include "algorithms/hub/corners/build.hpp"
#include "files/text.hpp"
#include "generate/maps.hpp"
#include "support/random.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"
#include "testing/seeds.hpp"

namespace gridpath::hub::corners {
namespace {

using testing::HasSubstr;

std::string faults_on(Solver& solver, const Problem& problem) {
  std::string faults;
  for (const Query query : problem.queries) {
    faults += fault_in(ask(solver, query), problem.step_rules(), query, {});
  }
  return faults;
}

struct Shape {
  std::size_t entries_per_corner;
  bool has_jumps;
  std::uint32_t most_hops;
};

Tables tables_of_shape(const MoveGraph& graph, Shape shape) {
  const Job job;
  const CornerList corners(graph.open());
  const Hierarchy hierarchy = contract(build_corner_graph(graph, corners, job), job);
  const std::size_t entries = shape.entries_per_corner * corners.size();
  return pack_tables(shape.has_jumps ? JumpTable(graph, corners, job) : JumpTable(), hierarchy,
                     make_labels(hierarchy, entries, job), entries * bytes_per_entry,
                     shape.most_hops, job);
}

TEST(Hub, IsExactInEveryShapeThatSavesMemory) {
  for (const Shape shape :
       {Shape{0, true, any_hops}, Shape{1, true, few_hops}, Shape{4, true, any_hops},
        Shape{0, false, few_hops}, Shape{4, false, 1}, Shape{500, false, any_hops}}) {
    int searching_upward = 0;
    expect_always({}, false, 80, [&](const Problem& problem) {
      const MoveGraph graph(problem.grid, problem.rules);
      const StraightLines lines(graph.open());
      const JumpScanner scanner(graph);
      const Tables tables = tables_of_shape(graph, shape);
      searching_upward += tables.needs_upward_search() ? 1 : 0;
      return faults_on(*make_solver(graph, lines, tables, shape.has_jumps ? nullptr : &scanner),
                       problem);
    });
    EXPECT_GT(searching_upward, 30);
  }
}

TEST(Hub, IsExactAmongScatteredDotsWhereAnEndSeesHundredsOfCorners) {
  for (const double density : {0.004, 0.015}) {
    Problem problem{
        .grid = generate_map({.kind = MapKind::random, .extent = {220, 200}, .density = density})};
    Random random(test_seed(5));
    for (int query = 0; query < 60; ++query) {
      const Point start{random.below(220), random.below(200)};
      // The ends lie nearly in one row, so that no path with one bend is likely to be clear.
      problem.queries.push_back(
          {start, {random.below(220), std::min(start.y + random.below(6), 199)}});
    }
    for (const char* const text : {"hub", "hub:memory=3"}) {
      EXPECT_EQ(
          faults_on(*AlgorithmChoice(text).prepare(problem.grid).index->make_solver(), problem),
          "");
    }
  }
}

TEST(Hub, AnIndexWithoutATableOfJumpsIsStoredToo) {
  const Problem problem{.grid = generate_map({.kind = MapKind::rooms, .extent = {300, 300}}),
                        .queries = {{{1, 1}, {290, 281}}, {{250, 3}, {5, 210}}}};
  const TempFolder folder;
  std::ignore = AlgorithmChoice("hub:memory=1").prepare(problem.grid, {.cache = folder.path()});
  const Prepared loaded =
      AlgorithmChoice("hub:memory=1").prepare(problem.grid, {.cache = folder.path()});
  EXPECT_TRUE(loaded.cached);
  EXPECT_LE(loaded.index->bytes(), 1'000'000U);
  EXPECT_EQ(faults_on(*loaded.index->make_solver(), problem), "");
}

TEST(Hub, TheLeastMemoryThatARefusalNamesIsEnough) {
  const Problem problem{.grid = generate_map({.extent = {150, 120}}),
                        .queries = {{{1, 1}, {148, 117}}, {{140, 3}, {5, 110}}}};
  const std::string refusal =
      error_of([&] { std::ignore = AlgorithmChoice("hub:memory=0.5").prepare(problem.grid); });
  ASSERT_THAT(refusal, HasSubstr("hub needs at least "));
  const std::string least(split_words(refusal)[4]);
  const Prepared prepared = AlgorithmChoice("hub:memory=" + least).prepare(problem.grid);
  EXPECT_LE(prepared.index->bytes(), std::stoul(least) * 1'000'000);
  EXPECT_LT(prepared.index->bytes(), AlgorithmChoice("hub").prepare(problem.grid).index->bytes());
  EXPECT_EQ(faults_on(*prepared.index->make_solver(), problem), "");
}

TEST(Hub, NeedsNoCorners) {
  EXPECT_EQ(ask(AlgorithmChoice("hub"), Grid({90, 4}), {{0, 0}, {89, 0}}).reported.cost, 89);
  EXPECT_EQ(
      ask(AlgorithmChoice("hub"), grid_from({"..#..", "..#.."}), {{0, 0}, {4, 1}}).reported.status,
      Status::no_path);
}

TEST(Hub, FollowsAPathOfOverAHundredThousandSteps) {
  constexpr Extent extent{2000, 121};
  Grid snake(extent);
  for_each_point(extent, [&](Point at) {
    if (at.y % 2 == 1 && at.x != (at.y % 4 == 1 ? extent.width - 1 : 0)) {
      snake.set_cost(at, wall);
    }
  });
  EXPECT_EQ(ask(AlgorithmChoice("hub"), snake, {{0, 0}, {1999, 120}}).reported.cost,
            (61 * 1999) + 120);
}

TEST(Metric, GetsCoarserOnlyAsFarAsItMust) {
  EXPECT_EQ(Metric::fitting(1000, 100'000).straight, straight_length << 11);
  const Metric coarse = Metric::fitting(1'000'000, 1'000'000);
  EXPECT_LT(coarse.diagonal * 1'000'000, Metric::too_long);
  EXPECT_NEAR(static_cast<double>(coarse.diagonal) / static_cast<double>(coarse.straight),
              std::numbers::sqrt2, 1e-11);
  EXPECT_THAT(error_of([] { std::ignore = Metric::fitting(50'000'000, 200'000'000); }),
              HasSubstr("use jps"));
}

}  // namespace
}  // namespace gridpath::hub::corners
