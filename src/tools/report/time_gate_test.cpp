#include "report/time_gate.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace gridpath {
namespace {

/// Returns passes as a machine would time them that is `slowness` times slower than usual.
std::vector<PassRecord> passes_of(const std::vector<double>& times, double slowness = 1) {
  std::vector<PassRecord> passes;
  passes.reserve(times.size());
  for (const double time : times) {
    passes.push_back({.pass = passes.size(),
                      .queries = 10,
                      .time_ns = std::llround(1e6 * time * slowness),
                      .calibration_ns = std::llround(1e6 * slowness)});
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

TEST(TimeGate, IgnoresOneInterruptedPass) {
  EXPECT_EQ(against_steady(passes_of({100, 900, 101, 99, 100})), Outcome::pass);
}

TEST(TimeGate, SeesThroughASlowerOrFasterMachine) {
  EXPECT_EQ(against_steady(passes_of({100, 100, 100}, 1.5)), Outcome::pass);
  EXPECT_EQ(against_steady(passes_of({130, 130, 130}, 0.75)), Outcome::fail);
}

/// Returns the passes as if other work had shared the core and its caches in the first `count`.
std::vector<PassRecord> crowded(std::vector<PassRecord> passes, std::size_t count) {
  for (PassRecord& pass : std::span(passes).first(count)) {
    pass.lost_ns = pass.time_ns * 13 / 10;
    pass.time_ns = 2 * pass.lost_ns;
  }
  return passes;
}

TEST(TimeGate, LeavesOutPassesThatLostTime) {
  EXPECT_EQ(against_steady(crowded(passes_of(std::vector(7, 100.0)), 4)), Outcome::pass);
  EXPECT_EQ(against_steady(crowded(passes_of(std::vector(7, 130.0)), 4)), Outcome::fail);
}

TEST(TimeGate, CannotTellIfTooFewAreLeft) {
  const std::vector<PassRecord> quiet = passes_of(std::vector(5, 100.0));
  EXPECT_EQ(against_steady(crowded(quiet, 4)), Outcome::inconclusive);
  TimeGate gate;
  gate.add(crowded(quiet, 5), passes_of(std::vector(5, 130.0)));
  EXPECT_EQ(gate.decide(0.1), Outcome::inconclusive);
  EXPECT_TRUE(gate.was_disturbed());
}

TEST(TimeGate, AllowsForASearchThatSlowsMoreThanTheCalibration) {
  EXPECT_EQ(against_steady(passes_of({120, 120, 120}, 1.2)), Outcome::inconclusive);
  EXPECT_EQ(against_steady(passes_of({104, 104, 104}, 1 / 1.2)), Outcome::inconclusive);
}

TEST(TimeGate, AllowsForOtherWorkThatSlowsOnlyTheProbe) {
  const auto decide = [](Nanoseconds old_probe, double new_time, Nanoseconds new_probe) {
    std::vector<PassRecord> before = passes_of({100, 100, 100});
    std::vector<PassRecord> after = passes_of({new_time, new_time, new_time});
    for (std::size_t pass = 0; pass < before.size(); ++pass) {
      before[pass].probe_ns = old_probe;
      after[pass].probe_ns = new_probe;
    }
    TimeGate gate;
    gate.add(before, after);
    return gate.decide(0.1);
  };
  EXPECT_EQ(decide(700, 130, 705), Outcome::fail);
  EXPECT_EQ(decide(700, 130, 805), Outcome::inconclusive);
  EXPECT_EQ(decide(805, 100, 700), Outcome::inconclusive);
  EXPECT_EQ(decide(0, 130, 805), Outcome::fail);
}

TEST(TimeGate, UsesTheCalibrationWhereProbesCannotBePaired) {
  const auto decide = [](std::vector<PassRecord> after) {
    std::vector<PassRecord> before = passes_of({100, 100, 100});
    for (std::size_t pass = 0; pass < before.size(); ++pass) {
      before[pass].probe_ns = after[pass].probe_ns = 700;
    }
    TimeGate gate;
    gate.add(before, after);
    return gate.decide(0.1);
  };
  EXPECT_EQ(decide(passes_of({100, 100, 100}, 1.5)), Outcome::pass);
  EXPECT_EQ(decide(crowded(passes_of({400, 400, 400}), 3)), Outcome::fail);
}

TEST(TimeGate, ComparesThePassesThatHadLikeNeighbours) {
  const auto run = [](double slowdown, const std::vector<double>& crowding) {
    std::vector<PassRecord> passes = passes_of(std::vector(crowding.size(), 100 * slowdown));
    for (PassRecord& pass : passes) {
      pass.probe_ns = std::llround(700 * crowding[pass.pass]);
      pass.time_ns = std::llround(static_cast<double>(pass.time_ns) * crowding[pass.pass]);
    }
    return passes;
  };
  for (const double slowdown : {1.0, 1.25}) {
    TimeGate gate;
    gate.add(run(1, {1, 1, 1, 1.4, 1.4}), run(slowdown, {1.4, 1.4, 1.4, 1.4, 1.7}));
    EXPECT_EQ(gate.decide(0.1), slowdown == 1 ? Outcome::pass : Outcome::fail);
  }
}

TEST(TimeGate, CannotTellFromTwoPassesOrFromOtherQueries) {
  EXPECT_EQ(against_steady(passes_of({200, 200})), Outcome::inconclusive);
  std::vector<PassRecord> longer = passes_of({200, 200, 200});
  longer.front().queries = 20;
  EXPECT_EQ(against_steady(longer), Outcome::inconclusive);
}

}  // namespace
}  // namespace gridpath
