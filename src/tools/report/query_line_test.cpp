#include "report/query_line.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "report/record_reader.hpp"
#include "support/random.hpp"
#include "testing/fixtures.hpp"

namespace gridpath {
namespace {

QueryRecord random_query(Random& random) {
  const auto maybe = [&](auto value) {
    return random.below(5) == 0 ? std::nullopt : std::optional(value);
  };
  const auto cost = [&] {
    return maybe(random.between(0, 999) * std::pow(10, random.between(-12, 18)));
  };
  const auto count = [&] { return maybe(random.below(std::uint64_t{1000}) << random.below(54)); };
  const auto time = [&] { return maybe(Nanoseconds{random.between(0, 999)} << random.below(40)); };
  const auto point = [&] { return Point{random.between(0, 16383), random.between(0, 16383)}; };
  return {.bench_case = {"a \"b\".scen", "é\\", "=c,d", "astar:name=\t"},
          .id = random.below(std::size_t{1'000'000}),
          .bucket = random.between(0, 999),
          .query = {point(), point()},
          .status = static_cast<Status>(random.below(6)),
          .cost = cost(),
          .reference = cost(),
          .verdict = static_cast<Verdict>(random.below(3)),
          .steps = count(),
          .expanded = count(),
          .generated = count(),
          .time_ns = time(),
          .path_hash = count(),
          .reference_listed = random.below(2) == 0,
          .update_ns = time(),
          .any_angle_reference = cost()};
}

std::string json_of(const QueryRecord& query) {
  std::string text;
  QueryLine().append_json(query, true, text);
  return text;
}

/// Returns the queries of a result file, each written as a line of JSON again.
std::string lines_in(const std::string& content) {
  TempFolder folder;
  InputFile input(folder.write("results", content));
  ResultForm form{};
  std::string lines;
  read_records(input, form, [&](const Record& record) {
    lines += json_of(std::get<QueryRecord>(record)) + '\n';
  });
  return lines;
}

TEST(QueryLine, ReadsAsTheGeneralReadersDo) {
  Random random(1);
  std::string written;
  std::string with_spaces;
  std::string csv = QueryLine::csv_header();
  for (int count = 0; count < 1000; ++count) {
    QueryRecord query = random_query(random);
    query.reason = count % 7 == 0 ? "it \"failed\", twice" : "";
    written += json_of(query) + '\n';
    with_spaces += "{ " + json_of(query).substr(1) + '\n';
    QueryLine().append_csv(query, csv);
  }
  EXPECT_EQ(lines_in(written), written);
  EXPECT_EQ(lines_in(with_spaces), written);
  EXPECT_EQ(lines_in(csv), written);
}

TEST(QueryLine, ReadsOnlyAWholeLineWithinTheLimits) {
  Random random(2);
  QueryRecord query = random_query(random);
  const std::string line = json_of(query);
  QueryRecord read{query.bench_case};
  EXPECT_EQ(QueryLine().read_json(line + "\n{", read), line.size());
  EXPECT_EQ(json_of(read), line);
  for (std::size_t length = 0; length < line.size(); ++length) {
    EXPECT_EQ(QueryLine().read_json(line.substr(0, length), read), 0);
  }
  query.query.goal.y = 16384;
  EXPECT_EQ(QueryLine().read_json(json_of(query), read), 0);
}

}  // namespace
}  // namespace gridpath
