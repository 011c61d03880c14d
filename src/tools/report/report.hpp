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
  /// Those to show, in order. Empty for all.
  std::vector<std::string> algorithms;
};

/// A bucket's number, or a name, which is empty if the rows are by algorithm alone.
using Group = std::variant<std::string, int>;

[[nodiscard]] std::string group_name(const Group& group);

/// One algorithm within one group.
struct ReportRow {
  Group group;
  SummaryRow summary;
  /// The queries that the baseline ran too.
  std::size_t compared = 0;
  std::optional<Estimate> speedup;
  /// There is no speed-up because this algorithm or the baseline gave wrong answers.
  bool withheld = false;
  /// The queries on a map after which preparing has cost less than it has saved.
  std::optional<std::uint64_t> payoff_queries;
  /// It was compared, and is not faster.
  bool never_pays = false;
  /// This algorithm gave a wrong answer, here or in another group.
  bool is_faulty = false;
  /// An index was loaded, so its preparation is not its build.
  bool is_cached = false;
};

struct Report {
  ReportSettings settings;
  std::vector<ReportRow> rows;
  std::vector<std::string> warnings;
  /// Those that have rows, in order.
  std::vector<std::string> algorithms;
  /// By algorithm: of its speed-ups in the groups, or on the maps if there are no groups.
  std::map<std::string, GeometricMean> geomeans;
};

/// Throws an `Error` if the baseline, or an algorithm to show, is not among the results.
Report make_report(const Results& results, const ReportSettings& settings);

}  // namespace gridpath
