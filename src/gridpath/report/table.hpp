#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  /// This many columns on the left hold names; the others hold figures.
  std::size_t name_columns = 1;
};

/// In aligned columns, for a terminal.
[[nodiscard]] std::string to_text(const Table& table);

std::string to_markdown(const Table& table);

/// A `tabular` that needs no package.
std::string to_latex(const Table& table);

}  // namespace gridpath
