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

/// A user's text as a CSV field that no spreadsheet takes for a formula.
[[nodiscard]] std::string csv_text(std::string_view text);

}  // namespace gridpath
