#include "gridpath/report/summary_table.hpp"

#include <fmt/core.h>

#include "gridpath/report/units.hpp"

namespace gridpath {
namespace {

template <class Value, class Format>
std::string or_dash(const std::optional<Value>& value, Format format) {
  return value ? format(*value) : "-";
}

std::string format_ratio(double ratio) { return fmt::format("{:.4f}", ratio); }
std::string format_count(double count) { return fmt::format("{:.1f}", count); }

}  // namespace

std::vector<std::string> summary_header() {
  return {"algorithm", "solved", "cost/shortest", "worst",   "expanded",
          "mean",      "median", "p99",           "prepare", "index"};
}

std::vector<std::string> summary_cells(const SummaryRow& row) {
  return {row.algorithm,
          fmt::format("{}/{}", row.solved, row.queries),
          or_dash(row.cost_ratio_mean, format_ratio),
          or_dash(row.cost_ratio_worst, format_ratio),
          or_dash(row.expanded_mean, format_count),
          or_dash(row.time_mean_ns, format_time),
          or_dash(row.time_median_ns, format_time),
          or_dash(row.time_p99_ns, format_time),
          or_dash(row.prepare_ns, format_time),
          or_dash(row.index_bytes, format_bytes)};
}

Table summary_table(std::span<const SummaryRow> rows) {
  Table table{.header = summary_header()};
  for (const SummaryRow& row : rows) {
    table.rows.push_back(summary_cells(row));
  }
  return table;
}

}  // namespace gridpath
