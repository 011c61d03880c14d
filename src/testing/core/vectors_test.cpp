#include <gtest/gtest.h>

#include <cstdlib>

#include "algorithms/jps/quadrant_scan.hpp"
#include "support/names.hpp"
#include "support/vector_level.hpp"

namespace gridpath {
namespace {

/// A script that picks the processor, such as scripts/try-arm, names the instruction set to expect
/// in GRIDPATH_EXPECTED_VECTOR_LEVEL.
TEST(Vectors, TheExpectedLevelIsChosenAndHasItsOwnCode) {
  const char* const expected = std::getenv("GRIDPATH_EXPECTED_VECTOR_LEVEL");
  if (expected == nullptr) {
    GTEST_SKIP() << "GRIDPATH_EXPECTED_VECTOR_LEVEL is not set";
  }
  ASSERT_EQ(name_of(vector_level), expected);
  QuadrantScan* const chosen = quadrant_scan();
  vector_level = VectorLevel::baseline;
  QuadrantScan* const baseline = quadrant_scan();
  vector_level = best_vector_level();
  EXPECT_EQ(chosen == baseline, vector_level == VectorLevel::baseline);
}

}  // namespace
}  // namespace gridpath
