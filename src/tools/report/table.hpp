#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridpath {

/// A head over some neighbouring columns.
struct ColumnSpan {
  std::string title;
  std::size_t first = 0;
  std::size_t count = 0;
};

struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  /// This many columns on the left hold names; the others hold figures.
  std::size_t name_columns = 1;
  /// From left to right. If there are any, they cover all the figures.
  std::vector<ColumnSpan> spans;
  /// By row and column.
  std::set<std::pair<std::size_t, std::size_t>> bold;
  /// The rows that have a rule above them.
  std::set<std::size_t> ruled_rows;
};

/// In aligned columns, for a terminal. A star stands for bold.
[[nodiscard]] std::string to_text(const Table& table);

std::string to_markdown(const Table& table);

std::string to_csv(const Table& table);

/// A `tabular` that needs no package, unless its rules are those of booktabs.
std::string to_latex(const Table& table, bool booktabs = false);

}  // namespace gridpath
