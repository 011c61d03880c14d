#include <gridpath.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include "gridpath/version.hpp"

namespace {

class CInterface : public testing::Test {
 protected:
  ~CInterface() override {
    gridpath_finder_free(finder);
    gridpath_search_free(search);
  }

  gridpath_code open(const char* algorithm) {
    gridpath_finder_free(finder);
    gridpath_search_free(search);
    search = nullptr;
    options.algorithm = algorithm;
    const gridpath_code code = gridpath_finder_new(&grid, &options, &finder);
    return code == GRIDPATH_OK ? gridpath_search_new(finder, &search) : code;
  }

  gridpath_result cross() {
    gridpath_result result{};
    EXPECT_EQ(gridpath_search_find(search, {0, 0}, {4, 2}, &query, &result), GRIDPATH_OK)
        << gridpath_last_error();
    return result;
  }

  std::array<std::uint8_t, 15> cells{1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1};
  gridpath_grid grid{.cells = cells.data(), .width = 5, .height = 3};
  gridpath_options options{.size = sizeof options};
  gridpath_query_options query{.size = sizeof query};
  gridpath_finder* finder = nullptr;
  gridpath_search* search = nullptr;
};

TEST_F(CInterface, APathInThePlaneEndsAtItsAnchors) {
  const gridpath_point* points = nullptr;
  std::size_t count = 0;
  for (const int at_corner : {0, 1}) {
    options.anchors_at_corner = at_corner;
    ASSERT_EQ(open("anyangle"), GRIDPATH_OK);
    const double length =
        at_corner == 0 ? std::hypot(2.5, 1.5) + std::hypot(1.5, 0.5) : std::hypot(3, 2) + 1;
    EXPECT_DOUBLE_EQ(cross().cost, length);
    ASSERT_EQ(gridpath_search_plane_path(search, &points, &count), GRIDPATH_OK);
    ASSERT_EQ(count, 3U);
    EXPECT_EQ(points[2].x, at_corner == 0 ? 4.5 : 4);
  }
}

TEST_F(CInterface, ARadiusIsMeasuredToTheEdgeOfAWall) {
  for (const double radius : {0.5, 0.51}) {
    options.radius = radius;
    ASSERT_EQ(open("astar"), GRIDPATH_OK);
    EXPECT_EQ(cross().status == GRIDPATH_STATUS_FOUND, radius == 0.5);
  }
}

TEST_F(CInterface, HeightsAreCopiedAndZeroMeansTheDefault) {
  std::vector<double> heights{0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4};
  options.moves = 4;
  options.climb_up = 10;
  EXPECT_EQ(open("astar"), GRIDPATH_ERROR_BAD_INPUT);
  options.elevation = heights.data();
  options.elevation_width = 5;
  options.elevation_height = 3;
  options.max_slope_up = 0.5;
  ASSERT_EQ(open("astar"), GRIDPATH_OK);
  EXPECT_EQ(cross().status, GRIDPATH_STATUS_NO_PATH);
  options.cell_size = 2;
  ASSERT_EQ(open("astar"), GRIDPATH_OK);
  std::ranges::fill(heights, 0);
  EXPECT_EQ(cross().cost, 46);
  gridpath_crowd* crowd = nullptr;
  EXPECT_EQ(gridpath_crowd_new(&grid, &options, nullptr, 1, &crowd), GRIDPATH_OK);
  gridpath_crowd_free(crowd);
  options.elevation_height = 2;
  EXPECT_EQ(open("astar"), GRIDPATH_ERROR_BAD_INPUT);
}

TEST_F(CInterface, TwoUnitsOfACrowdPassEachOther) {
  const std::array<gridpath_cell, 3> ends{{{0, 0}, {2, 0}, {0, 0}}};
  gridpath_crowd_plan* plan = nullptr;
  ASSERT_EQ(gridpath_crowd_plan_new(&grid, ends.data(), &ends[1], 2, nullptr, &plan), GRIDPATH_OK);
  gridpath_crowd_result result{};
  EXPECT_EQ(gridpath_crowd_plan_result(plan, &result), GRIDPATH_OK);
  EXPECT_EQ(result.sum_of_costs, 6U);
  const gridpath_cell* path = nullptr;
  std::size_t count = 0;
  EXPECT_EQ(gridpath_crowd_plan_path(plan, 0, &path, &count), GRIDPATH_OK);
  EXPECT_EQ(path[count - 1].x, 2);
  EXPECT_NE(gridpath_crowd_plan_path(plan, 2, &path, &count), GRIDPATH_OK);
  gridpath_crowd_plan_free(plan);
}

TEST_F(CInterface, EveryListedAlgorithmRuns) {
  const gridpath_algorithm* list = nullptr;
  std::size_t count = 0;
  ASSERT_EQ(gridpath_algorithms(&list, &count), GRIDPATH_OK);
  ASSERT_GT(count, 10U);
  for (std::size_t number = 0; number < count; ++number) {
    ASSERT_EQ(open(list[number].name), GRIDPATH_OK);
    EXPECT_EQ(cross().status, GRIDPATH_STATUS_FOUND) << list[number].name;
    const bool can_update = (list[number].features & GRIDPATH_FEATURE_UPDATE) != 0;
    EXPECT_EQ(gridpath_finder_fill(finder, {1, 1, 1, 1}, 0),
              can_update ? GRIDPATH_OK : GRIDPATH_ERROR_UNSUPPORTED);
  }
}

TEST_F(CInterface, FailuresAreCodesWithAMessage) {
  EXPECT_EQ(open("astr"), GRIDPATH_ERROR_BAD_INPUT);
  EXPECT_EQ(std::string(gridpath_last_error()).find("unknown algorithm 'astr'"), 0U);
  EXPECT_EQ(finder, nullptr);
  EXPECT_EQ(open("hub:memory=0"), GRIDPATH_ERROR_TOO_LARGE);
  EXPECT_EQ(gridpath_finder_new(nullptr, nullptr, &finder), GRIDPATH_ERROR_BAD_INPUT);
  EXPECT_EQ(gridpath_search_start(nullptr, {}, {}, nullptr), GRIDPATH_ERROR_BAD_INPUT);
  ASSERT_EQ(open(nullptr), GRIDPATH_OK);
  EXPECT_EQ(gridpath_search_start(search, {0, 0}, {0, 3}, nullptr), GRIDPATH_ERROR_OUTSIDE_MAP);
  options.on_progress = [](void*, double) { return 0; };
  EXPECT_EQ(open("hub"), GRIDPATH_ERROR_CANCELLED);
  options.size = 0;
  EXPECT_EQ(open("hub"), GRIDPATH_ERROR_BAD_INPUT);
}

TEST_F(CInterface, FieldsPastAnOlderSizeHaveTheirDefaults) {
  options.moves = 4;
  options.turn_cost = 0.5;
  query.max_expanded = 1;
  ASSERT_EQ(open("astar"), GRIDPATH_OK);
  EXPECT_EQ(cross().status, GRIDPATH_STATUS_GAVE_UP);
  query.size = offsetof(gridpath_query_options, max_expanded);
  EXPECT_EQ(cross().cost, 6.5);
  options.size = offsetof(gridpath_options, turn_cost);
  ASSERT_EQ(open("astar"), GRIDPATH_OK);
  EXPECT_EQ(cross().cost, 6);
}

/// The options end where their allocation does, so AddressSanitizer detects a read past them.
TEST_F(CInterface, NothingIsReadPastAnOlderSize) {
  const gridpath_crowd_options whole{.size = offsetof(gridpath_crowd_options, threads)};
  std::vector<std::byte> older(whole.size);
  std::memcpy(older.data(), &whole, older.size());
  const gridpath_cell start{0, 0};
  const gridpath_cell goal{2, 0};
  gridpath_crowd_plan* plan = nullptr;
  EXPECT_EQ(gridpath_crowd_plan_new(&grid, &start, &goal, 1,
                                    reinterpret_cast<gridpath_crowd_options*>(older.data()), &plan),
            GRIDPATH_OK);
  gridpath_crowd_plan_free(plan);
}

TEST_F(CInterface, ASizeThatCannotBeHonouredIsNamed) {
  for (const std::size_t size : {sizeof(void*), sizeof options - 1, sizeof options + 8, SIZE_MAX}) {
    options.size = size;
    EXPECT_EQ(open("astar"), GRIDPATH_ERROR_BAD_INPUT);
    const std::string message = gridpath_last_error();
    EXPECT_TRUE(message.starts_with("the options' size is " + std::to_string(size))) << message;
    EXPECT_EQ(message.find(gridpath_version()) != std::string::npos, size > sizeof options);
  }
}

TEST_F(CInterface, TheVersionIsThatOfTheCore) {
  EXPECT_EQ(gridpath_version(), gridpath::version());
  EXPECT_EQ(std::ranges::count(gridpath::version(), '.'), 2);
}

TEST_F(CInterface, ABatchAnswersAsASearchDoesAndOutlivesItsFinder) {
  ASSERT_EQ(open("astar"), GRIDPATH_OK);
  gridpath_batch* batch = nullptr;
  ASSERT_EQ(gridpath_batch_new(finder, &batch), GRIDPATH_OK);
  gridpath_finder_free(finder);
  finder = nullptr;
  constexpr int queries = 1500;
  std::vector<gridpath_cell> from(queries);
  std::vector<gridpath_cell> to(queries);
  for (int number = 0; number < queries; ++number) {
    from[number] = {number % 5, number / 5 % 3};
    to[number] = {number / 15 % 5, number / 75 % 3};
  }
  const gridpath_batch_options sharing{.size = sizeof sharing, .threads = 2};
  std::vector<gridpath_result> results(queries);
  std::vector<double> costs(queries);
  ASSERT_EQ(gridpath_batch_find(batch, from.data(), to.data(), queries, &sharing, results.data()),
            GRIDPATH_OK);
  ASSERT_EQ(gridpath_batch_costs(batch, from.data(), to.data(), queries, nullptr, costs.data()),
            GRIDPATH_OK);
  for (int number = 0; number < queries; ++number) {
    gridpath_result alone{};
    ASSERT_EQ(gridpath_search_find(search, from[number], to[number], nullptr, &alone), GRIDPATH_OK);
    ASSERT_EQ(results[number].status, alone.status);
    ASSERT_EQ(results[number].cost, alone.cost);
    ASSERT_EQ(costs[number], alone.status == GRIDPATH_STATUS_FOUND ? alone.cost : HUGE_VAL);
    const gridpath_cell* path = nullptr;
    const gridpath_point* points = nullptr;
    std::size_t count = 0;
    ASSERT_EQ(gridpath_batch_path(batch, number, &path, &count), GRIDPATH_OK);
    ASSERT_EQ(count, alone.status == GRIDPATH_STATUS_FOUND ? alone.steps + 1 : 0);
    if (count > 0) {
      ASSERT_EQ(path[count - 1].x, to[number].x);
      ASSERT_EQ(gridpath_batch_plane_path(batch, number, &points, &count), GRIDPATH_OK);
      ASSERT_EQ(points[count - 1].y, to[number].y + 0.5);
    }
  }
  gridpath_batch_free(batch);
}

TEST_F(CInterface, ABatchThatFailsChangesNothing) {
  ASSERT_EQ(open("astar"), GRIDPATH_OK);
  gridpath_batch* batch = nullptr;
  ASSERT_EQ(gridpath_batch_new(finder, &batch), GRIDPATH_OK);
  const std::array<gridpath_cell, 3> ends{{{0, 0}, {2, 0}, {9, 9}}};
  std::array<gridpath_result, 2> results{};
  ASSERT_EQ(gridpath_batch_find(batch, ends.data(), &ends[1], 1, nullptr, results.data()),
            GRIDPATH_OK);
  EXPECT_EQ(gridpath_batch_find(batch, ends.data(), ends.data(), 1, nullptr, nullptr),
            GRIDPATH_ERROR_BAD_INPUT);
  EXPECT_EQ(gridpath_batch_find(batch, &ends[1], &ends[1], 2, nullptr, results.data()),
            GRIDPATH_ERROR_OUTSIDE_MAP);
  const gridpath_batch_options stopping{.size = sizeof stopping,
                                        .should_stop = [](void*) { return 1; }};
  EXPECT_EQ(gridpath_batch_find(batch, ends.data(), ends.data(), 1, &stopping, results.data()),
            GRIDPATH_ERROR_CANCELLED);
  EXPECT_EQ(results[0].cost, 2);
  const gridpath_cell* path = nullptr;
  std::size_t count = 0;
  EXPECT_EQ(gridpath_batch_path(batch, 0, &path, &count), GRIDPATH_OK);
  EXPECT_EQ(count, 3U);
  EXPECT_EQ(gridpath_batch_path(batch, 1, &path, &count), GRIDPATH_ERROR_BAD_INPUT);
  gridpath_batch_free(batch);
}

TEST_F(CInterface, ALazyIndexIsBuiltWhenASearchIsPrepared) {
  options.is_lazy = 1;
  options.on_progress = [](void*, double) { return 0; };
  ASSERT_EQ(open(nullptr), GRIDPATH_OK);
  EXPECT_STREQ(gridpath_finder_resolved(finder), "jps");
  EXPECT_EQ(gridpath_search_prepare(search, nullptr), GRIDPATH_ERROR_CANCELLED);
  options.needs = 1 << 20;
  EXPECT_EQ(open(nullptr), GRIDPATH_ERROR_BAD_INPUT);
}

TEST_F(CInterface, AnIndexIsBuiltByTheCallersJobsAndLoadsFromBytes) {
  int loops = 0;
  options.user = &loops;
  options.threads = 2;
  options.run_tasks = [](void* user, std::size_t count, gridpath_task* task, const void* data) {
    for (++*static_cast<int*>(user); count > 0; --count) {
      task(data, count - 1);
    }
  };
  ASSERT_EQ(open("cpd"), GRIDPATH_OK);
  const double cost = cross().cost;
  void* bytes = nullptr;
  ASSERT_EQ(gridpath_finder_save_index(finder, &bytes, &options.index_size), GRIDPATH_OK);
  options.index = bytes;
  EXPECT_EQ(open("hub"), GRIDPATH_ERROR_BAD_INDEX);
  EXPECT_EQ(open("cpd"), GRIDPATH_OK);
  gridpath_bytes_free(bytes);
  EXPECT_EQ(cross().cost, cost);
  EXPECT_EQ(loops, 1);
}

TEST_F(CInterface, GoalsCellsToPassSightAndAMatrix) {
  options.diagonal_cost = 1;
  options.turn_cost = 0.25;
  ASSERT_EQ(open(nullptr), GRIDPATH_OK);
  const std::array<gridpath_cell, 2> places{{{0, 2}, {3, 1}}};
  query = {.size = sizeof query,
           .more_goals = &places[1],
           .more_goal_count = 1,
           .within = 1,
           .via = places.data(),
           .via_count = 1};
  const gridpath_result result = cross();
  EXPECT_EQ(result.cost, 4.25);
  EXPECT_EQ(result.goal.x, 3);
  std::int32_t is_clear = 1;
  gridpath_cell blocked{};
  EXPECT_EQ(gridpath_finder_sight(finder, {0, 1}, {4, 1}, &is_clear, &blocked), GRIDPATH_OK);
  EXPECT_EQ(is_clear, 0);
  EXPECT_EQ(blocked.x, 3);
  std::array<double, 2> costs{};
  EXPECT_EQ(gridpath_finder_matrix(finder, places.data(), 1, places.data(), 2, costs.data()),
            GRIDPATH_OK);
  EXPECT_EQ(costs, (std::array{0.0, HUGE_VAL}));
}

TEST_F(CInterface, AFieldIsAdvancedMendedAndRead) {
  options.moves = 4;
  ASSERT_EQ(open(nullptr), GRIDPATH_OK);
  gridpath_field* field = nullptr;
  ASSERT_EQ(gridpath_field_new(finder, &field), GRIDPATH_OK);
  const gridpath_cell goal{4, 0};
  EXPECT_EQ(gridpath_field_compute(field, 2, &goal, 1, 9), GRIDPATH_ERROR_BAD_INPUT);
  EXPECT_EQ(gridpath_field_start(field, GRIDPATH_FLOW_TO, &goal, 1, 6), GRIDPATH_OK);
  std::int32_t value = 1;
  gridpath_field_advance(field, 4, &value);
  EXPECT_EQ(value, 0);
  gridpath_finder_fill(finder, {3, 0, 1, 1}, 0);
  gridpath_field_mend(field);
  const double* costs = nullptr;
  gridpath_field_costs(field, &costs);
  EXPECT_EQ(costs[2], 6);
  gridpath_cell way{};
  gridpath_field_direction(field, {2, 0}, {}, &way);
  EXPECT_EQ(way.y, 1);
  gridpath_field_nearest(field, {0, 0}, &value);
  EXPECT_EQ(value, -1);
  std::array<std::int32_t, 15> nearest{};
  gridpath_field_all_nearest(field, nearest.data());
  EXPECT_EQ(nearest[1] + nearest[2], -1);
  const gridpath_cell* list = nullptr;
  std::size_t count = 0;
  gridpath_field_path(field, {2, 0}, &list, &count);
  EXPECT_EQ(count, 7U);
  gridpath_field_cells(field, &list, &count);
  EXPECT_EQ(count, 10U);
  gridpath_field_free(field);
}

TEST_F(CInterface, ASharedTerrainOtherUnitsAndAnObserver) {
  gridpath_terrain* terrain = nullptr;
  const std::array<double, 2> costs{0, 2};
  ASSERT_EQ(gridpath_terrain_new(cells.data(), 5, 3, &terrain), GRIDPATH_OK);
  ASSERT_EQ(gridpath_finder_new_on_terrain(terrain, costs.data(), 2, nullptr, &finder),
            GRIDPATH_OK);
  ASSERT_EQ(gridpath_search_new(finder, &search), GRIDPATH_OK);
  EXPECT_EQ(gridpath_terrain_fill(terrain, {0, 1, 4, 2}, 0), GRIDPATH_OK);
  gridpath_terrain_free(terrain);
  gridpath_occupancy* others = nullptr;
  ASSERT_EQ(gridpath_occupancy_new(&others), GRIDPATH_OK);
  EXPECT_EQ(gridpath_occupancy_add(others, {4, 2}, "ann"), GRIDPATH_OK);
  std::uint64_t expanded = 0;
  query = {.size = sizeof query,
           .partial = 1,
           .occupancy = others,
           .user = &expanded,
           .on_expand = [](void* user, gridpath_cell) { ++*static_cast<std::uint64_t*>(user); }};
  const gridpath_result result = cross();
  EXPECT_EQ(result.cost, 10);
  EXPECT_EQ(result.expanded, expanded);
  const char* text = nullptr;
  gridpath_search_directions(search, &text);
  EXPECT_STREQ(text, "4E 1S");
  gridpath_search_reason(search, &text);
  EXPECT_STREQ(text, "the goal is taken: 4,2 is reserved by 'ann'");
  query.unit = "ann";
  EXPECT_EQ(cross().status, GRIDPATH_STATUS_FOUND);
  gridpath_occupancy_free(others);
}

}  // namespace
