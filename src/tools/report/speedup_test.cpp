#include "report/speedup.hpp"

#include <gmock/gmock.h>

namespace gridpath {
namespace {

Estimate speedup_over(int queries, std::uint64_t seed) {
  Random random(seed);
  PairedTimes times;
  for (int query = 0; query < queries; ++query) {
    times.add(random.between(0, 6000), random.between(0, 2000), random);
  }
  return times.speedup(seed).value_or(Estimate());
}

TEST(Speedup, TheIntervalHoldsTheTrueRatioNineteenTimesInTwenty) {
  for (const int queries : {60, 2000}) {
    int held = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Estimate estimate = speedup_over(queries, seed);
      held += estimate.low <= 3 && 3 <= estimate.high ? 1 : 0;
    }
    EXPECT_THAT(held, testing::AllOf(testing::Ge(88), testing::Le(99))) << queries;
  }
}

}  // namespace
}  // namespace gridpath
