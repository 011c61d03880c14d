#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gridpath/report/results.hpp"
#include "gridpath/report/speedup.hpp"
#include "gridpath/report/summary.hpp"

namespace gridpath {

enum class Grouping : std::uint8_t { algorithm, family, map, bucket };

constexpr auto names_of(Grouping) {
  return std::to_array<std::string_view>({"algorithm", "family", "map", "bucket"});
}

struct ReportSettings {
  Grouping by = Grouping::algorithm;
  std::optional<std::string> baseline;
  std::uint64_t seed = 1;
};

/// A bucket's number, or a name, which is empty if the rows are by algorithm alone.
using Group = std::variant<std::string, int>;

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
};

struct Report {
  ReportSettings settings;
  std::vector<ReportRow> rows;
  std::vector<std::string> warnings;
};

/// Throws an `Error` if the baseline is not among the results.
Report make_report(const Results& results, const ReportSettings& settings);

}  // namespace gridpath
