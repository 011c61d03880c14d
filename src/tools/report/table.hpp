#pragma once

#include <array>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/clock.hpp"

namespace gridpath {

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
  /// These headings each cover several columns. If any, they cover all numeric columns, in order.
  std::vector<ColumnSpan> spans;
  /// These are the row and the column of each bold cell.
  std::set<std::pair<std::size_t, std::size_t>> bold;
  /// These rows have a horizontal line above them in LaTeX.
  std::set<std::size_t> ruled_rows;
};

/// Returns the table in aligned columns, for a terminal. A star marks a bold cell.
[[nodiscard]] std::string to_text(const Table& table);

std::string to_markdown(const Table& table);

std::string to_csv(const Table& table);

/// Returns a `tabular`, which needs no LaTeX package unless `booktabs` is true.
std::string to_latex(const Table& table, bool booktabs = false);

/// This is a unit of time or of memory. A user types its `name`, and a table shows its `symbol`.
struct ColumnUnit {
  std::string_view name;
  std::string_view symbol;
  double size = 1;
};

inline constexpr auto time_units = std::to_array<ColumnUnit>(
    {{"ns", "ns", 1}, {"us", "µs", 1e3}, {"ms", "ms", 1e6}, {"s", "s", 1e9}});
inline constexpr auto byte_units = std::to_array<ColumnUnit>(
    {{"B", "B", 1}, {"kB", "kB", 1e3}, {"MB", "MB", 1e6}, {"GB", "GB", 1e9}});

/// Returns a value to three digits, in the best of `units`, each 1,000 times the one before.
[[nodiscard]] std::string format_in_units(double value, std::span<const ColumnUnit> units);

/// Returns a time to three digits, in the unit that suits it: "412 ns", "1.25 ms".
[[nodiscard]] std::string format_time(Nanoseconds time);

/// Returns a size to three digits, in powers of 1,000: "812 B", "1.05 MB".
[[nodiscard]] std::string format_bytes(std::size_t bytes);

}  // namespace gridpath
