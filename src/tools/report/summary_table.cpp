#include "report/summary_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/units.hpp"

namespace gridpath {
namespace {

template <class Value, class Format>
std::string or_dash(const std::optional<Value>& value, Format format) {
  return value ? format(*value) : "-";
}

std::string format_ratio(double ratio) { return fmt::format("{:.4f}", ratio); }
std::string format_count(double count) { return fmt::format("{:.1f}", count); }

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

}  // namespace

Table summary_table(std::span<const SummaryRow> rows) {
  Table table{.header = {"algorithm", "solved", "cost/shortest", "worst", "expanded", "mean",
                         "median", "p99", "prepare", "index"}};
  const bool has_updates =
      std::ranges::any_of(rows, [](const SummaryRow& row) { return row.update_ns.has_value(); });
  if (has_updates) {
    table.header.insert(table.header.end(), {"update", "total"});
  }
  const bool has_angles = std::ranges::any_of(
      rows, [](const SummaryRow& row) { return row.any_angle_ratio_mean.has_value(); });
  if (has_angles) {
    table.header.emplace_back("cost/any-angle");
  }
  for (const SummaryRow& row : rows) {
    std::vector<std::string>& cells = table.rows.emplace_back(summary_cells(row));
    if (has_updates) {
      cells.insert(cells.end(), {or_dash(row.update_ns, format_time), format_time(row.total_ns)});
    }
    if (has_angles) {
      cells.push_back(or_dash(row.any_angle_ratio_mean, format_ratio));
    }
  }
  return table;
}

}  // namespace gridpath
