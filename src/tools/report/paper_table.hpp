#pragma once

#include <string>
#include <vector>

#include "report/columns.hpp"
#include "report/report.hpp"
#include "report/table.hpp"

namespace gridpath {

struct TableLayout {
  /// Empty for the usual ones.
  std::vector<ChosenColumn> columns;
  /// A row for each group, and under each figure a column for each algorithm.
  bool wide = false;
  bool bold = false;
  bool booktabs = false;

  /// Otherwise the table is that of `bench`, with a unit in each cell.
  [[nodiscard]] bool is_chosen() const { return !columns.empty() || wide || bold; }
};

/// Throws an `Error` if a report with these settings cannot be laid out so.
void check_layout(const TableLayout& layout, const ReportSettings& settings);

/// What a reader of the table could not tell from it.
[[nodiscard]] std::vector<std::string> layout_warnings(const Report& report,
                                                       const TableLayout& layout);

/// A table with one unit for each column, and under the speed-ups of groups their geometric means.
[[nodiscard]] Table paper_table(const Report& report, const TableLayout& layout);

}  // namespace gridpath
