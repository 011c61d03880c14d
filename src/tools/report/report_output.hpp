#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/columns.hpp"
#include "report/report.hpp"
#include "report/table.hpp"

namespace gridpath {

struct TableLayout {
  /// These are the columns that the user chose. If there are none, the table has its default ones.
  std::vector<ChosenColumn> columns;
  /// True if the algorithms stand side by side as columns, with one row for each group of queries.
  bool wide = false;
  bool bold = false;
  bool booktabs = false;

  /// True if the user chose columns or a style, and so gets `paper_table` and not `summary_table`.
  [[nodiscard]] bool is_chosen() const { return !columns.empty() || wide || bold; }
};

/// Throws an `Error` if a report with these settings cannot have this layout.
void check_layout(const TableLayout& layout, const ReportSettings& settings);

/// Returns warnings if the table's numbers could mislead, as when an index came from a cache.
[[nodiscard]] std::vector<std::string> layout_warnings(const Report& report,
                                                       const TableLayout& layout);

/// Returns a table for publication, with one unit a column and geometric means under speed-ups.
[[nodiscard]] Table paper_table(const Report& report, const TableLayout& layout);

enum class ReportFormat : std::uint8_t { text, markdown, latex, csv, json, github_benchmark };

constexpr auto names_of(ReportFormat) {
  return std::to_array<std::string_view>(
      {"text", "markdown", "latex", "csv", "json", "github-benchmark"});
}

[[nodiscard]] std::string encode_instances(std::span<const InstanceRecord> instances,
                                           std::span<const std::string> warnings,
                                           ReportFormat format, bool booktabs = false);

std::string encode_report(const Report& report, ReportFormat format,
                          const TableLayout& layout = {});

}  // namespace gridpath
