#include <gmock/gmock.h>

#include "gridpath/algorithms/hub/hub_solver.hpp"
#include "gridpath/algorithms/hub/packing.hpp"
#include "gridpath/files/text.hpp"
#include "gridpath/generate/maps.hpp"
#include "testing/arbitrary.hpp"
#include "testing/fixtures.hpp"

namespace gridpath::hub {
namespace {

using testing::HasSubstr;

std::string faults_on(Solver& solver, const Problem& problem) {
  std::string faults;
  for (const Query query : problem.queries) {
    faults += fault_in(ask(solver, query), problem.step_rules(), query, {});
  }
  return faults;
}

Tables tables_with_entries(const MoveGraph& graph, std::size_t entries_per_corner) {
  const Job unheard;
  const CornerList corners(graph.open());
  const Hierarchy hierarchy = contract(join_corners(graph, corners), unheard);
  const std::size_t entries = entries_per_corner * corners.size();
  return pack_tables(JumpTable(graph, corners, unheard), hierarchy,
                     make_labels(hierarchy, entries, unheard), entries * bytes_per_entry);
}

TEST(Hub, IsExactWhenFewCornersOrNoneHaveLabels) {
  for (const std::size_t entries_per_corner : {0, 1, 4}) {
    int climbing = 0;
    expect_always({}, false, 120, [&](const Problem& problem) {
      const MoveGraph graph(problem.grid, problem.rules);
      const StraightLines lines(graph.open());
      const Tables tables = tables_with_entries(graph, entries_per_corner);
      climbing += tables.needs_climbing() ? 1 : 0;
      return faults_on(*make_hub_solver(graph, lines, tables), problem);
    });
    EXPECT_GT(climbing, 30);
  }
}

TEST(Hub, TheLeastMemoryThatARefusalNamesIsEnough) {
  const Problem problem{.grid = generate_map({.extent = {150, 120}}),
                        .queries = {{{1, 1}, {148, 117}}, {{140, 3}, {5, 110}}}};
  const std::string refusal =
      error_of([&] { std::ignore = Choice("hub:memory=0.5").prepare(problem.grid); });
  ASSERT_THAT(refusal, HasSubstr("hub needs at least "));
  const std::string least(split_words(refusal)[4]);
  const Prepared prepared = Choice("hub:memory=" + least).prepare(problem.grid);
  EXPECT_LE(prepared.index->bytes(), std::stoul(least) * 1'000'000);
  EXPECT_LT(prepared.index->bytes(), Choice("hub").prepare(problem.grid).index->bytes());
  EXPECT_EQ(faults_on(*prepared.index->make_solver(), problem), "");
}

TEST(Hub, NeedsNoCorners) {
  EXPECT_EQ(ask(Choice("hub"), Grid({90, 4}), {{0, 0}, {89, 0}}).claim.cost, 89);
  EXPECT_EQ(ask(Choice("hub"), grid_from({"..#..", "..#.."}), {{0, 0}, {4, 1}}).claim.status,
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
  EXPECT_EQ(ask(Choice("hub"), snake, {{0, 0}, {1999, 120}}).claim.cost, (61 * 1999) + 120);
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
}  // namespace gridpath::hub
