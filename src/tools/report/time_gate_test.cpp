#include "report/time_gate.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace gridpath {
namespace {

std::vector<PassRecord> passes_of(const std::vector<double>& times, double lost = 0) {
  std::vector<PassRecord> passes;
  passes.reserve(times.size());
  for (const double time : times) {
    passes.push_back({.pass = passes.size(),
                      .queries = 10,
                      .time_ns = std::llround(1e6 * time),
                      .lost_ns = std::llround(1e6 * lost)});
  }
  return passes;
}

Outcome against_steady(const std::vector<PassRecord>& after) {
  TimeGate gate;
  gate.add(passes_of({100, 101, 99, 100, 102}), after);
  return gate.decide(0.1);
}

TEST(TimeGate, FailsOnlyAClearSlowdown) {
  EXPECT_EQ(against_steady(passes_of({103, 104, 105, 104, 103})), Outcome::pass);
  EXPECT_EQ(against_steady(passes_of({130, 131, 129, 130, 128})), Outcome::fail);
  EXPECT_EQ(against_steady(passes_of({95, 160, 120, 100, 180})), Outcome::inconclusive);
}

TEST(TimeGate, IgnoresOneSlowPassOfNine) {
  EXPECT_EQ(against_steady(passes_of({100, 900, 101, 99, 100, 100, 101, 99, 100})), Outcome::pass);
}

TEST(TimeGate, CountsOnlyTheTimeOnTheProcessor) {
  EXPECT_EQ(against_steady(passes_of({300, 301, 299}, 200)), Outcome::pass);
  EXPECT_EQ(against_steady(passes_of({330, 331, 329}, 200)), Outcome::fail);
}

TEST(TimeGate, TakesTheIntervalOfTheMedianFromTheOrderOfThePasses) {
  const Estimate time = median_cpu_time(passes_of({9, 8, 7, 6, 5, 4, 3, 2, 1}));
  EXPECT_EQ(std::vector({time.low, time.value, time.high}), std::vector({2e6, 5e6, 8e6}));
}

TEST(TimeGate, CannotTellFromTwoPassesOrFromOtherQueries) {
  EXPECT_EQ(against_steady(passes_of({200, 200})), Outcome::inconclusive);
  std::vector<PassRecord> longer = passes_of({200, 200, 200});
  longer.front().queries = 20;
  EXPECT_EQ(against_steady(longer), Outcome::inconclusive);
}

}  // namespace
}  // namespace gridpath
