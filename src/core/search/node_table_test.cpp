#include "search/node_table.hpp"

#include <gtest/gtest.h>

namespace gridpath {
namespace {

TEST(NodeTable, ForgetsEachQueryEvenWhenItsFloorRunsOut) {
  constexpr Length longest = diagonal_length * max_side * max_side;
  NodeTable<Length> nodes(2);
  for (int query = 0; query < 2000; ++query) {
    nodes.start_query();
    ASSERT_TRUE(nodes.improves(0, longest) && nodes.improves(1, longest));
    const CellIndex cell = query % 300 == 0 ? 0 : 1;
    nodes.reach(cell, longest, south_west);
    nodes.close(cell);
    ASSERT_FALSE(nodes.improves(cell, longest));
    ASSERT_EQ(nodes.cost(cell), longest);
    ASSERT_EQ(nodes.arrival(cell), south_west);
  }
}

TEST(NodeTable, TakesAtMostTwelveBytesACell) {
  EXPECT_EQ(NodeTable<Length>(1000).bytes(), 8000);
  EXPECT_EQ(NodeTable<double>(1000).bytes(), 12000);
}

}  // namespace
}  // namespace gridpath
