#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/answer_checks.hpp"
#include "report/results.hpp"
#include "report/speedup.hpp"
#include "report/time_gate.hpp"

namespace gridpath {

/// This is a query or a MAPF instance that fails a check, with the command that runs it again.
struct FailedQuery {
  SeriesKey series;
  std::size_t id = 0;
  std::string detail;
  std::string replay;
  /// This measures how bad the failure is, such as the relative rise in cost. The worst come first.
  double severity = 0;
};

/// This is the outcome of one check, such as of cost, on one algorithm's old and new results.
struct Finding {
  std::string algorithm;
  Check check = Check::missing;
  Outcome outcome = Outcome::pass;
  std::string summary;
  std::size_t failure_count = 0;
  /// These are the few worst failures, the worst first.
  std::vector<FailedQuery> worst;
  /// For `Check::time`, the ratio is the new time over the old.
  std::optional<Estimate> ratio;
  /// This says why the check could not be made for some query, such as missing data, or is empty.
  std::string obstacle;
};

struct Comparison {
  Outcome verdict = Outcome::pass;
  /// `queries` counts the old results' answers, and `added` those that only the new results have.
  std::size_t queries = 0;
  std::size_t added = 0;
  std::vector<Finding> findings;
  /// This holds the total time of each algorithm's new answers.
  std::map<std::string, double> seconds;
  std::vector<std::string> warnings;
};

/// Compares new results with old ones. The verdict is `pass` only if every check was made and
/// passed. Throws an `Error` if the results are incomplete, or if they lack what a check needs and
/// no other check has failed.
Comparison compare_results(const Results& before, const Results& after,
                           const RegressionLimits& limits);

/// Returns a phrase that gives a ratio of new time to old, and its limit, as percentages.
std::string describe_slowdown(const Estimate& ratio, double limit);

enum class ComparisonFormat : std::uint8_t { text, markdown, json };

constexpr auto names_of(ComparisonFormat) {
  return std::to_array<std::string_view>({"text", "markdown", "json"});
}

std::string encode_comparison(const Comparison& comparison, ComparisonFormat format);

/// Returns JUnit XML with a test case for each algorithm and check. Inconclusive ones are errors.
std::string encode_junit(const Comparison& comparison);

}  // namespace gridpath
