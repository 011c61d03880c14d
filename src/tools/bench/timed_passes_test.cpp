#include "bench/timed_passes.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace gridpath {
namespace {

/// This fake algorithm takes 1,000 ns for a row that is new to it, and 10 ns after that.
struct ColdRunner final : QueryRunner {
  std::vector<int> times_asked = std::vector<int>(20);
  /// This fault is reported with each row's first answer.
  Fault first_fault;

  [[nodiscard]] Preparation preparation() const override { return {}; }

  LostTime run(const Pass& pass) override {
    for (std::size_t row = 0; row < pass.rows.size(); ++row) {
      const bool is_cold = times_asked[row]++ == 0;
      pass.on_measured(row, {.time = is_cold ? 1000 : 10}, is_cold ? first_fault : Fault());
    }
    return {};
  }
};

constexpr Nanoseconds ample_warm_up = 3'600'000'000'000;

TEST(TimedPasses, AWarmUpKeepsColdAnswersOffTheClock) {
  ColdRunner runner;
  const std::vector<ScenarioRow> rows(20);
  TimedPasses timed_passes(runner, rows, 1);
  timed_passes.warm_up(ample_warm_up, {});
  EXPECT_EQ(timed_passes.run_pass([](std::size_t) {}).total, 200);
  EXPECT_EQ(timed_passes.measurement(19).time, 10);
}

TEST(TimedPasses, AWarmUpEndsWhenItsTimeIsUp) {
  ColdRunner runner;
  const std::vector<ScenarioRow> rows(20);
  TimedPasses(runner, rows, 1).warm_up(0, {});
  EXPECT_EQ(runner.times_asked[0], 1);
  EXPECT_EQ(runner.times_asked[1], 0);
}

TEST(TimedPasses, AWrongAnswerInTheWarmUpCounts) {
  ColdRunner runner;
  runner.first_fault = "a gap";
  const std::vector<ScenarioRow> rows(20);
  TimedPasses timed_passes(runner, rows, 1);
  timed_passes.warm_up(ample_warm_up, {});
  timed_passes.run_pass([](std::size_t) {});
  EXPECT_EQ(timed_passes.fault(0), "a gap");
}

}  // namespace
}  // namespace gridpath
