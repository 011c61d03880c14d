#include "gridpath/report/table.hpp"

#include <csv.h>

#include <algorithm>

#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

/// The number of UTF-8 characters.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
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

std::string csv_text(std::string_view text) {
  std::string field(text);
  if (text.find_first_of("=+-@\t\r") == 0) {
    field.insert(0, 1, '\'');
  }
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) {
    return field;
  }
  std::string quoted(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(quoted.data(), quoted.size(), field.data(), field.size());
  return quoted;
}

}  // namespace gridpath
