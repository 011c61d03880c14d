#include <gtest/gtest.h>

#include "algorithms/choice.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

TEST(Midpoint, DodgesATree) {
  const Grid grid = grid_from({".......", "...#...", "......."});
  const Answer answer = ask(AlgorithmChoice("midpoint"), grid, {{0, 1}, {6, 1}});
  EXPECT_EQ(answer.reported.status, Status::found);
  EXPECT_EQ(answer.reported.steps, 6);
}

TEST(Midpoint, GivesUpAtALongWallAfterBoundedWork) {
  Grid grid({40, 2000});
  for (int y = 1; y < grid.height(); ++y) {
    grid.set_cost({20, y}, wall);
  }
  const Answer answer = ask(AlgorithmChoice("midpoint"), grid, {{10, 1900}, {30, 1900}});
  EXPECT_EQ(answer.reported.status, Status::gave_up);
  EXPECT_LT(answer.counters.expanded, 300);
}

}  // namespace
}  // namespace gridpath
