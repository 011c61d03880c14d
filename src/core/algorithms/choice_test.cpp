#include "algorithms/choice.hpp"

#include <gmock/gmock.h>

#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Optional;

std::string error_for(const std::string& list) {
  return error_of([&] { std::ignore = AlgorithmChoice(list); });
}

TEST(AlgorithmChoice, IsLabelledAsTypedUnlessNamed) {
  EXPECT_EQ(AlgorithmChoice("astar:weight=1.5").label(), "astar:weight=1.5");
  EXPECT_EQ(AlgorithmChoice("astar:name=quick:weight=1.5").label(), "quick");
}

TEST(AlgorithmChoice, ArgumentsSetThePromise) {
  EXPECT_EQ(AlgorithmChoice("astar:weight=1.5").promise().quality, Quality::bounded);
  EXPECT_EQ(AlgorithmChoice("astar:weight=1.5").promise().bound, 1.5);
  const AlgorithmChoice too_high("astar:heuristic=manhattan");
  EXPECT_EQ(too_high.promise().quality, Quality::none);
  EXPECT_EQ(too_high.warnings().size(), 1);
  EXPECT_EQ(AlgorithmChoice("astar:heuristic=manhattan", {Moves::four}).promise().quality,
            Quality::shortest);
}

TEST(AlgorithmChoice, MistakesAreAnsweredWithWhatIsKnown) {
  EXPECT_THAT(error_for("astr"), AllOf(HasSubstr("'astr'"), HasSubstr("dijkstra, astar")));
  EXPECT_THAT(error_for("astar:wait=2"),
              HasSubstr("it takes heuristic, weight, landmarks, ties, name"));
  EXPECT_THAT(error_for("astar:heuristic=crow"), HasSubstr("manhattan, octile"));
  EXPECT_THAT(error_for("astar:weight=0.5"), HasSubstr("from 1 to"));
  EXPECT_THAT(error_for("astar:weight=nan"), HasSubstr("from 1 to"));
  EXPECT_THAT(error_for("astar:weight"), HasSubstr("needs a value"));
  EXPECT_THAT(error_for("astar:weight=2:weight=3"), HasSubstr("twice"));
}

TEST(AlgorithmChoice, ARefusalNamesTheAlgorithmsThatCan) {
  EXPECT_THAT(AlgorithmChoice("jps-plus", {.corners = Corners::one}).refusal(false),
              Optional(AllOf(HasSubstr("corners=one"), HasSubstr("astar"))));
  EXPECT_EQ(AlgorithmChoice("jps", {Moves::four, Corners::one}).refusal(false), std::nullopt);
}

TEST(AlgorithmChoice, AutoTakesJpsWhereItApplies) {
  EXPECT_EQ(AlgorithmChoice("auto").prepare(grid_from({".."})).resolved, "jps");
  EXPECT_EQ(AlgorithmChoice("auto").prepare(grid_from({".2"})).resolved, "astar");
  EXPECT_EQ(
      AlgorithmChoice("auto", {.corners = Corners::allow}).prepare(grid_from({".."})).resolved,
      "jps");
}

TEST(Algorithms, CrossAnEmptyMapWithOneTurn) {
  for (const char* name : {"dijkstra", "astar", "jps", "bfs"}) {
    for (const Moves moves : {Moves::four, Moves::eight}) {
      EXPECT_EQ(
          ask(AlgorithmChoice(name, {moves}), Grid({30, 20}), {{27, 2}, {1, 13}}).turns.size(), 3)
          << name;
    }
  }
}

}  // namespace
}  // namespace gridpath
