#include "bench/verifier.hpp"

#include <gtest/gtest.h>

#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

constexpr Query reachable{{0, 0}, {3, 0}};
constexpr Query unreachable{{0, 0}, {5, 0}};
constexpr ReportedResult right{Status::found, 3, 3};
constexpr ReportedResult detour{Status::found, 5, 5};

Verdict verdict(Query query, double listed, const ReportedResult& reported,
                ReferenceSource source = ReferenceSource::automatic, Rules rules = {},
                const Fault& path_fault = {}) {
  const Grid grid = grid_from({"....#."});
  const ScenarioRow row{.query = query, .cost = listed};
  return AnswerVerifier({grid, rules}, {&row, 1}, source, false)
      .verify(0, reported, path_fault, {})
      .verdict;
}

TEST(AnswerVerifier, AllowsForTheRoundingOfListedCosts) {
  EXPECT_EQ(verdict(reachable, 3.005, right), Verdict::ok);
  EXPECT_EQ(verdict(reachable, 3.006, right), Verdict::bad_reference);
}

TEST(AnswerVerifier, TheReferenceSearchSettlesADisagreement) {
  EXPECT_EQ(verdict(reachable, 3, detour), Verdict::wrong);
  EXPECT_EQ(verdict(reachable, 4, detour), Verdict::wrong);
  EXPECT_EQ(verdict(reachable, 3, {Status::no_path}), Verdict::wrong);
  EXPECT_EQ(verdict(reachable, 2, right), Verdict::bad_reference);
  EXPECT_EQ(verdict(unreachable, 5, {Status::no_path}), Verdict::bad_reference);
}

TEST(AnswerVerifier, CostZeroIsNoFaultOfTheFile) {
  EXPECT_EQ(verdict(unreachable, 0, {Status::no_path}), Verdict::ok);
  EXPECT_EQ(verdict(reachable, 0, right), Verdict::ok);
  EXPECT_EQ(verdict(reachable, 0, {Status::no_path}), Verdict::wrong);
}

TEST(AnswerVerifier, IgnoresListedCostsWhenToldToOrUnderOtherRules) {
  EXPECT_EQ(verdict(reachable, 9, right, ReferenceSource::compute), Verdict::ok);
  EXPECT_EQ(verdict(reachable, 9, right, ReferenceSource::automatic, {Moves::four}), Verdict::ok);
  EXPECT_EQ(verdict(reachable, 9, right, ReferenceSource::file, {Moves::four}),
            Verdict::bad_reference);
}

TEST(AnswerVerifier, AnIllegalPathIsWrongWhateverTheReference) {
  EXPECT_EQ(verdict(reachable, 3, detour, ReferenceSource::none), Verdict::ok);
  for (const auto source : {ReferenceSource::none, ReferenceSource::file}) {
    EXPECT_EQ(verdict(reachable, 3, right, source, {}, "a gap"), Verdict::wrong);
  }
}

}  // namespace
}  // namespace gridpath
