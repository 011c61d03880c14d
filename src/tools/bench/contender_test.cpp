#include "bench/contender.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace gridpath {
namespace {

/// An algorithm that takes 1,000 ns for a row that it sees for the first time, and then 10 ns.
struct ColdExaminer final : Examiner {
  std::vector<int> times_asked = std::vector<int>(20);
  /// What is wrong with each row's first answer.
  Fault first_fault;

  [[nodiscard]] Preparation preparation() const override { return {}; }

  LostTime run(const Pass& pass) override {
    for (std::size_t row = 0; row < pass.rows.size(); ++row) {
      const bool is_cold = times_asked[row]++ == 0;
      pass.on_trial(row, {.time = is_cold ? 1000 : 10}, is_cold ? first_fault : Fault());
    }
    return {};
  }
};

constexpr Nanoseconds ample_warm_up = 3'600'000'000'000;

TEST(Contender, AWarmUpKeepsColdAnswersOffTheClock) {
  ColdExaminer examiner;
  const std::vector<ScenarioRow> rows(20);
  Contender contender(examiner, rows, 1);
  contender.warm_up(ample_warm_up, {});
  EXPECT_EQ(contender.run_pass([](std::size_t) {}).total, 200);
  EXPECT_EQ(contender.trial(19).time, 10);
}

TEST(Contender, AWarmUpEndsWhenItsTimeIsUp) {
  ColdExaminer examiner;
  const std::vector<ScenarioRow> rows(20);
  Contender(examiner, rows, 1).warm_up(0, {});
  EXPECT_EQ(examiner.times_asked[0], 1);
  EXPECT_EQ(examiner.times_asked[1], 0);
}

TEST(Contender, AWrongAnswerInTheWarmUpCounts) {
  ColdExaminer examiner;
  examiner.first_fault = "a gap";
  const std::vector<ScenarioRow> rows(20);
  Contender contender(examiner, rows, 1);
  contender.warm_up(ample_warm_up, {});
  contender.run_pass([](std::size_t) {});
  EXPECT_EQ(contender.fault(0), "a gap");
}

}  // namespace
}  // namespace gridpath
