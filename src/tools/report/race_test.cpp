#include "report/race.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace gridpath {
namespace {

using testing::Contains;
using testing::Not;

Nanoseconds race_time = 0;

/// This stands for two programs on a machine whose speed drifts and jumps. A run takes 0.1 s.
struct NoisyMachine {
  double slowdown = 1;
  Random random{1};
  double new_cost = 1;
  /// In the new program, the query with this id takes as long as this many others.
  std::size_t slow_id = 0;
  Nanoseconds slow_factor = 1;
  std::vector<std::vector<std::string>> calls;

  Results run(const std::string& program, const std::vector<std::string>& arguments) {
    calls.push_back(arguments);
    race_time += 100'000'000;
    const bool is_new = program == "new";
    const double drift = 1 + (static_cast<double>(calls.size()) / 50);
    const double burst = random.below(4) == 0 ? 1.5 : 1;
    Results results{.runs = {{.is_whole = true}}, .algorithms = {"a"}};
    Series& series = results.series[{.algorithm = "a"}];
    const auto every = std::ranges::find_if(
        arguments, [](const std::string& word) { return word.starts_with("--every="); });
    double total = 0;
    for (std::size_t id = 0; id < 1000;
         id += every == arguments.end() ? 1 : std::stoul(every->substr(8))) {
      const Nanoseconds time = 1'000'000 * (is_new && id == slow_id ? slow_factor : 1);
      total += static_cast<double>(time);
      series.queries.emplace_back(
          QueryRecord{
              .id = id, .status = Status::found, .cost = is_new ? new_cost : 1, .time_ns = time},
          0);
    }
    const PassRecord pass{.time_ns = std::llround(total * drift * burst * (is_new ? slowdown : 1))};
    series.maps.push_back({.passes = {pass, pass, pass}});
    return results;
  }

  Comparison race(const std::vector<std::string>& arguments = {"a.scen"}) {
    return run_race({.programs = {"old", "new"},
                     .arguments = arguments,
                     .run = [this](const auto& program, const auto& words,
                                   double) { return run(program, words); },
                     .clock = [] { return race_time; }});
  }
};

TEST(Race, DecidesRightlyThroughDriftAndBursts) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    EXPECT_EQ((NoisyMachine{1, Random(seed)}.race().verdict), Outcome::pass);
    EXPECT_EQ((NoisyMachine{1.25, Random(seed)}.race().verdict), Outcome::fail);
  }
}

TEST(Race, JudgesAllTheQueriesWhicheverItSamples) {
  EXPECT_EQ((NoisyMachine{.slow_id = 997, .slow_factor = 500}.race().verdict), Outcome::fail);
  EXPECT_EQ((NoisyMachine{.slow_id = 0, .slow_factor = 30}.race().verdict), Outcome::pass);
}

TEST(Race, StopsAtItsTimeLimitIfTheSlowdownIsAtTheLimit) {
  NoisyMachine machine{.slowdown = 1.1};
  const Nanoseconds began = race_time;
  EXPECT_EQ(machine.race().verdict, Outcome::inconclusive);
  EXPECT_THAT(race_time - began, testing::AllOf(testing::Gt(59e9), testing::Le(60e9)));
}

TEST(Race, TimesNothingOnceAnAnswerHasFailed) {
  NoisyMachine machine{.new_cost = 2};
  EXPECT_EQ(machine.race().verdict, Outcome::fail);
  EXPECT_EQ(machine.calls.size(), 2);
}

TEST(Race, GivesBothSidesTheSameSamplesAndCachesOfTheirOwn) {
  NoisyMachine machine;
  static_cast<void>(
      machine.race({"a.scen", "--every", "3", "--cache=c", "--reference", "compute"}));
  EXPECT_THAT(machine.calls[0], testing::ElementsAre("a.scen", "--every", "3", "--reference",
                                                     "compute", "--repeat=3", "--cache=c/old"));
  EXPECT_THAT(machine.calls[3], testing::ElementsAre("a.scen", "--repeat=3", "--every=30",
                                                     "--reference=none", "--cache=c/new"));
  EXPECT_THAT(machine.calls[2], Contains("--every=30"));
  EXPECT_THAT(machine.calls[4], Contains("--every=27"));
  EXPECT_THAT(machine.calls[4], Not(Contains("--cache=c/old")));
}

}  // namespace
}  // namespace gridpath
