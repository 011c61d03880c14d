#include "formats/csv_opening.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "files/text.hpp"
#include "formats/csv_grid.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// The separator is judged from this many bytes, which should reach well below any title.
constexpr std::size_t bytes_to_look_ahead = std::size_t{1} << 16;

}  // namespace

CsvOpening::CsvOpening(LineReader& reader) {
  for (std::size_t bytes = 0; bytes < bytes_to_look_ahead;) {
    const std::optional<std::string_view> line = reader.next_with_more_than(" ");
    if (!line) {
      break;
    }
    bytes += line->size();
    if (!take_directive(*line, reader.place())) {
      lines_.push_back({reader.place().line, std::string(*line)});
    }
  }
}

char CsvOpening::separator(Cells cells, const Legend& legend) const {
  if (named_separator_) {
    return *named_separator_;
  }
  const CellReader reader(cells, legend, ThousandsMark::none);
  return std::ranges::max({'\t', ';', ',', ' '}, {},
                          [&](char candidate) { return evidence_for(candidate, reader); });
}

/// Returns the mark that may group thousands. Semicolons come from countries that write 1.200 for
/// twelve hundred, but also from scripts; a number such as 1.5 shows that it is the latter.
ThousandsMark CsvOpening::thousands_mark(char separator, Cells cells) const {
  if (separator != ';') {
    return ThousandsMark::comma;
  }
  const Legend no_legend;
  const CellReader wary(Cells::costs, no_legend, ThousandsMark::point);
  const auto has_decimal_point = [&](std::string_view field) {
    return field.find('.') != std::string_view::npos && wary.read(field);
  };
  CsvSplitter splitter(separator);
  const bool shows_points = std::ranges::any_of(lines_, [&](const Line& line) {
    return std::ranges::any_of(splitter.split(line.text), has_decimal_point);
  });
  return shows_points || cells == Cells::walls ? ThousandsMark::none : ThousandsMark::point;
}

bool CsvOpening::has_padded_numbers(char separator) const {
  const auto is_padded = [](std::string_view field) {
    return field.ends_with(".0") && parse_number<double>(field);
  };
  CsvSplitter splitter(separator);
  return std::ranges::any_of(lines_, [&](const Line& line) {
    return std::ranges::any_of(splitter.split(line.text), is_padded);
  });
}

bool CsvOpening::take_directive(std::string_view line, const Place& place) {
  if (line.starts_with('"')) {
    line.remove_prefix(1);
  }
  if (line.starts_with("sep=") && line.size() > 4) {
    named_separator_ = line[4];
    return true;
  }
  if (!line.starts_with(csv_cells_directive)) {
    return false;
  }
  line.remove_prefix(csv_cells_directive.size());
  cells_ = from_name<Cells>(line.substr(0, line.find_first_of(csv_filler)));
  if (!cells_) {
    throw FileError(place, fmt::format("cells= must be walls or costs, not {}", quote(line)));
  }
  return true;
}

/// Counts the lines that `separator` splits into valid cells, into any text, and into only blanks.
std::array<int, 3> CsvOpening::evidence_for(char separator, const CellReader& reader) const {
  const auto could_be_cell = [&](std::string_view field) {
    return field.empty() || reader.read(field);
  };
  CsvSplitter splitter(separator);
  int valid = 0;
  int filled = 0;
  int bare = 0;
  for (const Line& line : lines_) {
    const CsvFields fields = splitter.split(line.text);
    if (fields.size() > 1 && has_content(line.text)) {
      valid += std::ranges::all_of(fields, could_be_cell) ? 1 : 0;
      ++filled;
    } else if (fields.size() > 1) {
      ++bare;
    }
  }
  return {valid, filled, bare};
}

}  // namespace gridpath
