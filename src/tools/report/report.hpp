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

/// A group is a bucket's number, or a family's or map's name. It is "" with `Grouping::algorithm`.
using Group = std::variant<std::string, int>;

[[nodiscard]] std::string group_name(const Group& group);

/// A row holds the figures of one algorithm within one group.
struct ReportRow {
  Group group;
  SummaryRow summary;
  /// This counts the row's queries that the baseline ran too.
  std::size_t compared = 0;
  std::optional<Estimate> speedup;
  /// True if the speed-up is left out because this algorithm or the baseline gave wrong answers.
  bool withheld = false;
  /// After this many queries on a map, the time saved over the baseline repays the extra
  /// preparation.
  std::optional<std::uint64_t> payoff_queries;
  /// True if the algorithm was compared with the baseline and is not faster.
  bool never_pays = false;
  /// True if the algorithm gave a wrong answer, in this group or another.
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
  /// This holds each algorithm's mean speed-up over the groups, or over the maps if there are none.
  std::map<std::string, GeometricMean> geomeans;
};

/// Throws an `Error` if the baseline, or an algorithm to show, is not among the results.
Report make_report(const Results& results, const ReportSettings& settings);

}  // namespace gridpath
