#include "report/speedup.hpp"

#include <gmock/gmock.h>

#include <cmath>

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

TEST(GeometricMean, HasTheIntervalOfThePublishedTableOfStudentsT) {
  // Half of the logarithms are 1 and half are -1, so the standard error is 1 / √(count - 1).
  for (const auto& [count, confidence, t] :
       {std::tuple(2, 0.95, 12.706), {10, 0.95, 2.262}, {6, 0.999, 6.869}, {30, 0.999, 3.659}}) {
    std::vector<double> ratios(count, std::exp(1));
    std::fill_n(ratios.begin(), count / 2, std::exp(-1));
    EXPECT_NEAR(
        std::log(geometric_mean(ratios, confidence).high.value_or(1)) * std::sqrt(count - 1), t,
        0.001);
  }
  const std::vector ratios{std::exp(-1), 1.0, std::exp(1)};
  EXPECT_NEAR(std::log(geometric_mean(ratios).high.value_or(1)) * std::sqrt(3), 4.303, 0.001);
}

}  // namespace
}  // namespace gridpath
