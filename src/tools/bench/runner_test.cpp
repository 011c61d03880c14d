#include "bench/runner.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <string_view>
#include <variant>
#include <vector>

#include "algorithms/choice.hpp"
#include "bench/plan.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

/// Returns a time that is 10 ns after the one that it returned before.
Nanoseconds fake_clock() {
  static Nanoseconds now = 0;
  return now += 10;
}

struct PassCollector final : BenchListener {
  std::vector<PassRecord> passes;

  void on_warning(std::string_view) override {}
  void on_building(const BenchCase&, double) override {}
  void on_failure(const Failure&) override {}
  void on_progress(std::size_t) override {}
  void on_record(const Record& record) override {
    if (const auto* pass = std::get_if<PassRecord>(&record)) {
      passes.push_back(*pass);
    }
  }
};

TEST(BenchRun, APassTimesItsQueriesAndNothingElse) {
  TempFolder folder;
  folder.write("a.csv", "0,0,0\n");
  BenchSettings settings;
  settings.inputs = {
      folder.write("a.scen", "version 1\n0 a.csv 3 1 0 0 2 0 2\n0 a.csv 3 1 0 0 1 0 1\n")};
  settings.choices = {AlgorithmChoice("astar")};
  settings.query.clock = fake_clock;
  settings.repeat = 3;
  PassCollector collector;
  EXPECT_EQ(run_bench(make_plan(settings), settings, {}, collector).counts.ok, 2);
  ASSERT_EQ(collector.passes.size(), 3);
  EXPECT_EQ(collector.passes[2].time_ns, 20);
}

TEST(Shards, GetEqualWork) {
  EXPECT_EQ(assign_shards({{1, 3}, {2, 10}, {3, 4}, {4, 3}}, 2),
            (std::map<std::uint64_t, std::size_t>{{1, 2}, {2, 1}, {3, 2}, {4, 2}}));
}

}  // namespace
}  // namespace gridpath
