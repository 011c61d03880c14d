#include "report/summary.hpp"

#include <gtest/gtest.h>

#include "report/escape.hpp"
#include "report/table.hpp"

namespace gridpath {
namespace {

TEST(Summary, AddsUpTimesCostsAndIndexes) {
  Summary summary;
  summary.add(PrepareRecord{.prepare_ns = 5, .index_bytes = 70});
  summary.add(PrepareRecord{.prepare_ns = 6, .index_bytes = 30});
  for (Nanoseconds time = 200; time > 0; --time) {
    summary.add(QueryRecord{.status = Status::found,
                            .cost = time == 7 ? 30 : 10,
                            .reference = 10,
                            .expanded = 4,
                            .time_ns = 10 * time});
  }
  const SummaryRow row = summary.rows().at(0);
  EXPECT_EQ(row.solved, 200);
  EXPECT_EQ(row.cost_ratio_mean, 1.01);
  EXPECT_EQ(row.cost_ratio_worst, 3);
  EXPECT_EQ(row.expanded_mean, 4);
  EXPECT_EQ(row.time_mean_ns, 1005);
  EXPECT_EQ(row.time_median_ns, 1005);
  EXPECT_EQ(row.time_p99_ns, 1980);
  EXPECT_EQ(row.prepare_ns, 11);
  EXPECT_EQ(row.index_bytes, 70);
}

TEST(Summary, HasNoFigureForWhatWasNotMeasured) {
  Summary summary;
  summary.add(QueryRecord{.status = Status::no_path});
  const SummaryRow row = summary.rows().at(0);
  EXPECT_EQ(row.found, 0);
  EXPECT_EQ(row.cost_ratio_mean, std::nullopt);
  EXPECT_EQ(row.expanded_mean, std::nullopt);
}

TEST(Summary, ARightNoIsSolvedAndAWrongPathIsNot) {
  const auto solved = [](Status status, Verdict verdict) {
    Summary summary;
    summary.add(QueryRecord{.status = status, .verdict = verdict});
    return summary.rows().at(0).solved;
  };
  EXPECT_EQ(solved(Status::no_path, Verdict::ok), 1);
  EXPECT_EQ(solved(Status::goal_blocked, Verdict::ok), 1);
  EXPECT_EQ(solved(Status::found, Verdict::bad_reference), 1);
  EXPECT_EQ(solved(Status::no_path, Verdict::wrong), 0);
  EXPECT_EQ(solved(Status::found, Verdict::wrong), 0);
  EXPECT_EQ(solved(Status::gave_up, Verdict::ok), 0);
}

TEST(Summary, AllowsForRoundingOnlyInAListedReference) {
  for (const bool listed : {false, true}) {
    Summary summary;
    summary.add(QueryRecord{.cost = 0.004, .reference = 0.002, .reference_listed = listed});
    EXPECT_EQ(summary.rows().at(0).cost_ratio_worst, listed ? 1 : 2);
  }
}

TEST(TimeSample, RoundsThePercentilesOfVeryManyTimesOnlyALittle) {
  TimeSample sample;
  for (Nanoseconds time = 1; time <= 300'000; ++time) {
    sample.add(time * 1000);
  }
  EXPECT_NEAR(sample.median(), 150e6, 150e6 * 5e-4);
  EXPECT_NEAR(sample.percentile(99), 297e6, 297e6 * 5e-4);
}

TEST(Units, HaveThreeDigits) {
  EXPECT_EQ(format_time(999), "999 ns");
  EXPECT_EQ(format_time(12'345), "12.3 µs");
  EXPECT_EQ(format_time(999'600), "1.00 ms");
  EXPECT_EQ(format_bytes(1'048'576), "1.05 MB");
}

TEST(Table, KeepsAUsersTextAsText) {
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(markdown_text("a|*b*<i>"), R"(a\|\*b\*\<i\>)");
  EXPECT_EQ(latex_text(R"([a_b] & 5% \x)"), R"({[}a\_b] \& 5\% \textbackslash{}x)");
  EXPECT_EQ(xml_text("<a b=\"\xff\">&"), "&lt;a b=&quot;\uFFFD&quot;&gt;&amp;");
  EXPECT_EQ(csv_text("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(to_text({.header = {"name", "µ"}, .rows = {{"\x1b", "12"}}}), "name   µ\n\\x1b  12\n");
}

}  // namespace
}  // namespace gridpath
