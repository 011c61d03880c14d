#include "gridpath/report/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gridpath/files/text.hpp"
#include "gridpath/report/escape.hpp"

namespace gridpath {
namespace {

/// The number of UTF-8 characters.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

template <class Escape>
std::string joined(std::vector<std::string> cells, std::string_view separator, Escape escape) {
  std::ranges::transform(cells, cells.begin(), escape);
  return fmt::format("{}", fmt::join(cells, separator));
}

}  // namespace

std::string to_text(const Table& table) {
  std::vector<std::vector<std::string>> lines{table.header};
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.header.size());
  for (std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      line[column] = printable(line[column]);
      widths[column] = std::max(widths[column], width_of(line[column]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - width_of(line[column]), ' ');
      text += column < table.name_columns ? line[column] + padding : padding + line[column];
      text += "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string to_markdown(const Table& table) {
  std::string text = fmt::format("| {} |\n|", joined(table.header, " | ", markdown_text));
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    text += column < table.name_columns ? "---|" : "--:|";
  }
  for (const std::vector<std::string>& row : table.rows) {
    text += fmt::format("\n| {} |", joined(row, " | ", markdown_text));
  }
  return text + '\n';
}

std::string to_latex(const Table& table) {
  std::string text = fmt::format("\\begin{{tabular}}{{{}{}}}\n\\hline\n{} \\\\\n\\hline\n",
                                 std::string(table.name_columns, 'l'),
                                 std::string(table.header.size() - table.name_columns, 'r'),
                                 joined(table.header, " & ", latex_text));
  for (const std::vector<std::string>& row : table.rows) {
    text += joined(row, " & ", latex_text) + " \\\\\n";
  }
  return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace gridpath
