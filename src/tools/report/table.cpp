#include "report/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "files/text.hpp"
#include "report/escape.hpp"

namespace gridpath {
namespace {

/// Returns the number of UTF-8 characters in the text.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

using TableLine = std::vector<std::string>;

template <class Escape>
TableLine escaped_cells(TableLine cells, Escape escape) {
  std::ranges::transform(cells, cells.begin(), escape);
  return cells;
}

/// Returns a row's cells after `escape`, with each bold one wrapped in the markup `open`, `close`.
template <class Escape>
TableLine marked_row(const Table& table, std::size_t row, Escape escape, std::string_view open,
                     std::string_view close) {
  TableLine cells = escaped_cells(table.rows[row], escape);
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (table.bold.contains({row, column})) {
      cells[column] = concat(open, cells[column], close);
    }
  }
  return cells;
}

/// Returns the header in one line, adding each multi-column heading to the columns under it.
TableLine flat_header(const Table& table) {
  TableLine header = table.header;
  for (const ColumnSpan& span : table.spans) {
    for (std::size_t column = span.first; column < span.first + span.count; ++column) {
      header[column] += ' ' + span.title;
    }
  }
  return header;
}

/// Returns the line of headings that span several columns, and grows `widths` where one needs room.
std::string span_line(const Table& table, std::vector<std::size_t>& widths) {
  const auto room_of = [&](std::size_t first, std::size_t count) {
    const auto columns = std::span(widths).subspan(first, count);
    return std::accumulate(columns.begin(), columns.end(), 2 * count);
  };
  std::string line(room_of(0, table.name_columns), ' ');
  for (const ColumnSpan& span : table.spans) {
    const std::size_t needed = width_of(span.title) + 2;
    widths[span.first] += needed - std::min(needed, room_of(span.first, span.count));
    line += std::string(room_of(span.first, span.count) - needed, ' ') + span.title + "  ";
  }
  return line.erase(line.size() - 2) + '\n';
}

/// Escapes a heading. Its µ is set as maths, since publishers refuse the bitmap font of a text µ.
std::string latex_head(std::string_view head) {
  constexpr std::string_view micro = "(µs)";
  return head.ends_with(micro)
             ? latex_text(head.substr(0, head.size() - micro.size())) + "($\\mu$s)"
             : latex_text(head);
}

std::string latex_spans(const Table& table, bool booktabs) {
  std::string heads(table.name_columns - 1, '&');
  std::string rules;
  for (const ColumnSpan& span : table.spans) {
    heads += fmt::format(" & \\multicolumn{{{}}}{{c}}{{{}}}", span.count, latex_head(span.title));
    rules += fmt::format("{}{{{}-{}}}", booktabs ? "\\cmidrule(lr)" : "\\cline", span.first + 1,
                         span.first + span.count);
  }
  return table.spans.empty() ? "" : fmt::format("{} \\\\\n{}\n", heads, rules);
}

}  // namespace

std::string to_text(const Table& table) {
  std::vector<TableLine> lines{escaped_cells(table.header, printable)};
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    lines.push_back(marked_row(table, row, printable, "*", ""));
  }
  std::vector<std::size_t> widths(table.header.size());
  for (const TableLine& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(line[column]));
    }
  }
  std::string text = table.spans.empty() ? "" : span_line(table, widths);
  for (const TableLine& line : lines) {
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
  std::string text =
      fmt::format("| {} |\n|", fmt::join(escaped_cells(flat_header(table), markdown_text), " | "));
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    text += column < table.name_columns ? "---|" : "--:|";
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += fmt::format("\n| {} |",
                        fmt::join(marked_row(table, row, markdown_text, "**", "**"), " | "));
  }
  return text + '\n';
}

std::string to_csv(const Table& table) {
  std::string text =
      fmt::format("{}\n", fmt::join(escaped_cells(flat_header(table), csv_text), ","));
  for (TableLine row : table.rows) {
    std::ranges::replace(std::span(row).subspan(table.name_columns), std::string("-"),
                         std::string());
    text += fmt::format("{}\n", fmt::join(escaped_cells(row, csv_text), ","));
  }
  return text;
}

std::string to_latex(const Table& table, bool booktabs) {
  const auto rule = [booktabs](std::string_view name) {
    return concat("\\", booktabs ? name : "hline", "\n");
  };
  std::string text = fmt::format(
      "\\begin{{tabular}}{{{}{}}}\n{}{}{} \\\\\n{}", std::string(table.name_columns, 'l'),
      std::string(table.header.size() - table.name_columns, 'r'), rule("toprule"),
      latex_spans(table, booktabs), fmt::join(escaped_cells(table.header, latex_head), " & "),
      rule("midrule"));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += fmt::format("{}{} \\\\\n", table.ruled_rows.contains(row) ? rule("midrule") : "",
                        fmt::join(marked_row(table, row, latex_text, "\\textbf{", "}"), " & "));
  }
  return text + rule("bottomrule") + "\\end{tabular}\n";
}

std::string format_in_units(double value, std::span<const ColumnUnit> units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) {
    value /= 1000;
  }
  const int decimals =
      unit == 0 ? 0 : static_cast<int>(value < 99.95) + static_cast<int>(value < 9.995);
  return fmt::format("{:.{}f} {}", value, decimals, units[unit].symbol);
}

std::string format_time(Nanoseconds time) {
  return format_in_units(static_cast<double>(time), time_units);
}

std::string format_bytes(std::size_t bytes) {
  return format_in_units(static_cast<double>(bytes), byte_units);
}

}  // namespace gridpath
