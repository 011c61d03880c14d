#include <gtest/gtest.h>

#include <cstdlib>

#include "algorithms/choice.hpp"
#include "algorithms/common/entries.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/point.hpp"
#include "search/index.hpp"

namespace gridpath {
namespace {

void expect_linear_work(const Grid& grid, Query query) {
  const IndexedSolver theta(AlgorithmChoice("theta").prepare(grid).index);
  EXPECT_EQ(theta.solver->solve(query), Status::found);
  EXPECT_LT(sight_reads_of(*theta.solver), 12 * theta.solver->counters().expanded)
      << to_string(query.start) << " to " << to_string(query.goal);
}

TEST(Theta, WorkIsLinearInAStraightCorridor) {
  for (const int width : {1, 2, 5}) {
    expect_linear_work(Grid({width, 2000}), {{0, 0}, {width - 1, 1999}});
    expect_linear_work(Grid({width, 2000}), {{0, 1999}, {width - 1, 0}});
    expect_linear_work(Grid({2000, width}), {{0, 0}, {1999, width - 1}});
  }
}

TEST(Theta, WorkIsLinearInADiagonalCorridorThatTheSearchFills) {
  Grid grid({300, 300}, wall);
  for_each_point(grid.extent(), [&](Point cell) {
    if (std::abs(cell.x - cell.y) <= 2 || cell.y == 299) {
      grid.set_cost(cell, 1);
    }
  });
  expect_linear_work(grid, {{0, 0}, {0, 299}});
}

}  // namespace
}  // namespace gridpath
