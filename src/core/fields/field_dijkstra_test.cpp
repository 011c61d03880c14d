#include <gtest/gtest.h>

#include <array>

#include "generate/maps.hpp"
#include "gridpath/pathfinder.hpp"
#include "testing/allocations.hpp"

namespace gridpath {
namespace {

TEST(FieldDijkstra, AWarmFieldAllocatesNothing) {
  const Grid grid = generate_map({.kind = MapKind::terrain, .extent = {150, 150}});
  for (const double turn_cost : {0.0, 2.0}) {
    Field field(Pathfinder(grid.view(), "field", {.turn_cost = turn_cost}));
    const auto allocations_in_a_pass = [&] {
      const std::size_t before = allocation_count();
      for (int place = 5; place < 150; place += 35) {
        field.compute(Flow::to, std::array{Point{place, place}});
      }
      return allocation_count() - before;
    };
    allocations_in_a_pass();
    EXPECT_EQ(allocations_in_a_pass(), 0U);
  }
}

TEST(FieldDijkstra, OneSmallFieldWarmsIt) {
  Field field(Pathfinder(CostGrid{1, 1, {1}}, "field"));
  field.compute(Flow::to, std::array{Point{}});
  const std::size_t before = allocation_count();
  field.compute(Flow::to, std::array{Point{}});
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace gridpath
