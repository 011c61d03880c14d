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
  /// The list is empty if the user chose no columns, and the table then has its default ones.
  std::vector<ChosenColumn> columns;
  /// True for a row for each group, and under each figure a column for each algorithm.
  bool wide = false;
  bool bold = false;
  bool booktabs = false;

  /// True if the user asked for a paper table. Otherwise `report` prints the `summary_table`.
  [[nodiscard]] bool is_chosen() const { return !columns.empty() || wide || bold; }
};

/// Throws an `Error` if a report with these settings cannot have this layout.
void check_layout(const TableLayout& layout, const ReportSettings& settings);

/// Returns warnings about figures that could mislead a reader of the paper table.
[[nodiscard]] std::vector<std::string> layout_warnings(const Report& report,
                                                       const TableLayout& layout);

/// Returns a table with one unit for each column. Geometric means follow the groups' speed-ups.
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
