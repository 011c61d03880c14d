#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/results.hpp"
#include "report/speedup.hpp"
#include "report/summary.hpp"

namespace gridpath {

enum class Grouping : std::uint8_t { algorithm, family, map, bucket };

constexpr auto names_of(Grouping) {
  return std::to_array<std::string_view>({"algorithm", "family", "map", "bucket"});
}

struct ReportSettings {
  Grouping by = Grouping::algorithm;
  std::optional<std::string> baseline;
  std::uint64_t seed = 1;
  /// These are the algorithms to show, in order. An empty list shows all.
  std::vector<std::string> algorithms;
};

/// This names the queries that share a report's row: a bucket, family or map, or "" for them all.
using Group = std::variant<std::string, int>;

[[nodiscard]] std::string group_name(const Group& group);

/// This holds one algorithm's statistics on one group of queries, such as those of one map.
struct ReportRow {
  Group group;
  SummaryRow summary;
  /// This counts the queries that both this algorithm and the baseline algorithm ran.
  std::size_t compared = 0;
  std::optional<Estimate> speedup;
  /// True if the speed-up is left out because this algorithm or the baseline gave wrong answers.
  bool withheld = false;
  /// After this many queries on a map, time saved over the baseline repays the extra preparation.
  std::optional<std::uint64_t> payoff_queries;
  /// True if the algorithm is no faster than the baseline, so its preprocessing is never repaid.
  bool never_pays = false;
  /// True if the algorithm gave a wrong answer anywhere in the results, even outside this row.
  bool is_faulty = false;
  /// True if an index came from the cache, so that its preparation time is not that of a build.
  bool is_cached = false;
};

struct Report {
  ReportSettings settings;
  std::vector<ReportRow> rows;
  std::vector<std::string> warnings;
  /// These are the algorithms that have rows, in the order in which they are shown.
  std::vector<std::string> algorithms;
  /// This holds each algorithm's geometric mean speed-up over its rows, or over maps if ungrouped.
  std::map<std::string, GeometricMean> geomeans;
};

/// Throws an `Error` if the baseline, or an algorithm to show, is not among the results.
Report make_report(const Results& results, const ReportSettings& settings);

}  // namespace gridpath
