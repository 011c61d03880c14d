#include "check/checker.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "check/reference_search.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

using std::numbers::sqrt2;
using testing::HasSubstr;
using testing::Optional;

/// Checks an answer to the query from 0,0 to 2,0, around a post.
Fault check(const ReportedResult& reported, const std::vector<PackedPoint>& path, Rules rules = {},
            PathForm form = PathForm::cells) {
  const Grid grid = grid_from({".#.", "..."});
  return check_path({grid, rules}, {{0, 0}, {2, 0}}, reported, path, form);
}

std::vector<PackedPoint> around() { return {{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}}; }

auto says(const char* text) { return Optional(HasSubstr(text)); }

TEST(CheckPath, AcceptsARightPathInBothForms) {
  EXPECT_EQ(check({Status::found, 4, 4}, around()), Fault());
  EXPECT_EQ(check({Status::found, 4, 4}, {{0, 0}, {0, 1}, {2, 1}, {2, 0}}, {}, PathForm::turns),
            Fault());
}

TEST(CheckPath, RejectsAnEmptyPath) {
  EXPECT_THAT(check({Status::found, 0, 0}, {}), says("empty"));
}

TEST(CheckPath, RejectsWrongEnds) {
  EXPECT_THAT(check({Status::found, 1, 1}, {{0, 0}, {0, 1}}), says("not between"));
  EXPECT_THAT(check({Status::found, 1, 1}, {{2, 1}, {2, 0}}), says("not between"));
}

TEST(CheckPath, RejectsAGapAStandstillAndACrookedLeg) {
  EXPECT_THAT(check({Status::found, 4, 4}, {{0, 0}, {0, 1}, {2, 1}, {2, 0}}),
              says("jumps from 0,1 to 2,1"));
  EXPECT_THAT(check({Status::found, 4, 4}, {{0, 0}, {0, 0}, {2, 0}}), says("jumps"));
  EXPECT_THAT(check({Status::found, 3, 3}, {{0, 0}, {2, 1}, {2, 0}}, {}, PathForm::turns),
              says("jumps"));
}

TEST(CheckPath, RejectsACutCornerUnlessTheRulesAllowIt) {
  const ReportedResult reported{Status::found, 2 * sqrt2, 2};
  const std::vector<PackedPoint> path{{0, 0}, {1, 1}, {2, 0}};
  EXPECT_THAT(check(reported, path), says("not legal"));
  EXPECT_THAT(check(reported, path, {Moves::four, Corners::allow}), says("not legal"));
  EXPECT_EQ(check(reported, path, {.corners = Corners::one}), Fault());
}

TEST(CheckPath, RejectsAWallAndTheOutside) {
  EXPECT_THAT(check({Status::found, 2, 2}, {{0, 0}, {2, 0}}, {}, PathForm::turns), says("legal"));
  EXPECT_THAT(check({Status::found, 4, 4}, {{0, 0}, {0, -1}, {1, -1}, {2, -1}, {2, 0}}),
              says("not legal"));
}

TEST(CheckPath, RejectsAFalseCostOrCount) {
  EXPECT_THAT(check({Status::found, 4.000001, 4}, around()), says("add up to 4"));
  EXPECT_THAT(check({Status::found, std::nan(""), 4}, around()), says("add up to 4"));
  EXPECT_THAT(check({Status::found, 4, 5}, around()), says("the path has 4"));
}

TEST(CheckPath, RejectsAFalseBlockedEnd) {
  EXPECT_THAT(check({Status::goal_blocked}, {}), says("both ends are free"));
  EXPECT_THAT(check({Status::no_path}, {}, {.unit_size = 2}), says("not start_blocked"));
}

TEST(CheckPromise, HoldsEachQualityToItsOwnStandard) {
  const ReferenceResult expected{.cost = 10, .tolerance = 1e-8, .fewest_steps = 8};
  const ReportedResult longer{Status::found, 12, 9};
  EXPECT_THAT(check_promise(longer, {}, expected), says("above the shortest"));
  EXPECT_THAT(check_promise(longer, {Quality::bounded, 1.1}, expected),
              says("more than 1.1 times"));
  EXPECT_THAT(check_promise(longer, {Quality::fewest_steps}, expected), says("the fewest is 8"));
  EXPECT_EQ(check_promise(longer, {Quality::bounded, 1.2}, expected), Fault());
  EXPECT_EQ(check_promise(longer, {Quality::none}, expected), Fault());
  EXPECT_THAT(check_promise({Status::found, 9, 9}, {Quality::none}, expected), says("below"));
}

TEST(CheckPromise, NoPathMustBeTrueAndGivingUpMustBeDeclared) {
  EXPECT_THAT(check_promise({Status::no_path}, {.complete = false}, {.cost = 3}), says("exists"));
  EXPECT_THAT(check_promise({Status::found, 3, 3}, {}, {}), says("has none"));
  EXPECT_THAT(check_promise({Status::gave_up}, {}, {.cost = 3}), says("gave up"));
  EXPECT_EQ(check_promise({Status::gave_up}, {.complete = false}, {.cost = 3}), Fault());
  EXPECT_EQ(check_promise({Status::no_path}, {}, {}), Fault());
}

TEST(ReferenceSearch, PaysForTheCellEntered) {
  const Grid grid = grid_from({"9.5"});
  EXPECT_EQ(reference_search({grid, {}}, {{0, 0}, {2, 0}}), 6);
  EXPECT_EQ(reference_search({grid, {}}, {{2, 0}, {0, 0}}), 10);
  EXPECT_EQ(reference_search({grid, {}}, {{2, 0}, {0, 0}}, Measure::steps), 2);
}

TEST(ReferenceSearch, ALargeUnitNeedsAWideGap) {
  const Grid grid = grid_from({"..#..", ".....", "..#..", ".....", "....."});
  EXPECT_EQ(reference_search({grid, {Moves::four}}, {{0, 0}, {3, 0}}), 5);
  EXPECT_EQ(reference_search({grid, {.moves = Moves::four, .unit_size = 2}}, {{0, 0}, {3, 0}}), 9);
}

}  // namespace
}  // namespace gridpath
