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

TEST(AlgorithmChoice, AutoPicksByTheMapTheRulesAndTheQueries) {
  const auto pick = [](const Grid& grid, std::size_t queries, bool changes = false,
                       Rules rules = {}) {
    return AlgorithmChoice("auto", rules).picked(grid, queries, changes).resolved();
  };
  const Grid plain({100, 100});
  Grid with_a_road = plain;
  with_a_road.set_cost({50, 50}, 0.5);
  const Grid terrain = grid_from({"1234", "4321"});
  EXPECT_EQ(pick(plain, 0), "jps");
  EXPECT_EQ(pick(plain, 1000, false, {.corners = Corners::allow}), "jps");
  EXPECT_EQ(pick(plain, 20'000), "hub");
  EXPECT_EQ(pick(plain, 20'000, true), "jps");
  EXPECT_EQ(pick(with_a_road, 1000), "jps");
  EXPECT_EQ(pick(terrain, 0), "sweep");
  EXPECT_EQ(pick(terrain, 1000), "overlay");
  EXPECT_EQ(pick(terrain, 1'000'000), "hub");
  EXPECT_EQ(pick(terrain, 1'000'000, true), "overlay");
  EXPECT_EQ(pick(terrain, 1000, false, {.turn_cost = 1}), "astar");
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
