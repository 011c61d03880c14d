#include "formats/csv/csv_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// The separator is judged from this many bytes, which should reach well below any title.
constexpr std::size_t bytes_to_look_ahead = std::size_t{1} << 16;

Frame parse_frame(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view word : split_words(text.substr(0, text.find_first_of(",;\"")))) {
    numbers.push_back(parse_number<double>(word).value_or(NAN));
  }
  if (numbers.size() != 6) {
    throw Error("frame= takes six numbers, with spaces between them");
  }
  return {.origin = {numbers[0], numbers[1]},
          .cell_size = numbers[2],
          .yaw = numbers[3],
          .aspect = numbers[4],
          .equator_radius = numbers[5]};
}

}  // namespace

CsvSample::CsvSample(LineReader& reader) {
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

char CsvSample::separator(Cells cells, const Legend& legend) const {
  if (named_separator_) {
    return *named_separator_;
  }
  const CellReader reader(cells, legend, ThousandsMark::none);
  return std::ranges::max({'\t', ';', ',', ' '}, {},
                          [&](char candidate) { return evidence_for(candidate, reader); });
}

/// Returns the mark that may group thousands: a comma, or if semicolons separate costs, a point, as
/// in countries that write 1.200 for 1200. There is none if a field such as 1.5 refutes that.
ThousandsMark CsvSample::thousands_mark(char separator, Cells cells) const {
  if (separator != ';') {
    return ThousandsMark::comma;
  }
  const Legend no_legend;
  const CellReader strict(Cells::costs, no_legend, ThousandsMark::point);
  const auto has_decimal_point = [&](std::string_view field) {
    return field.find('.') != std::string_view::npos && strict.read(field);
  };
  CsvSplitter splitter(separator);
  const bool shows_points = std::ranges::any_of(lines_, [&](const Line& line) {
    return std::ranges::any_of(splitter.split(line.text), has_decimal_point);
  });
  return shows_points || cells == Cells::walls ? ThousandsMark::none : ThousandsMark::point;
}

bool CsvSample::has_padded_numbers(char separator) const {
  const auto is_padded = [](std::string_view field) {
    return field.ends_with(".0") && parse_number<double>(field);
  };
  CsvSplitter splitter(separator);
  return std::ranges::any_of(lines_, [&](const Line& line) {
    return std::ranges::any_of(splitter.split(line.text), is_padded);
  });
}

bool CsvSample::take_directive(std::string_view line, const Place& place) {
  if (line.starts_with('"')) {
    line.remove_prefix(1);
  }
  if (line.starts_with("sep=") && line.size() > 4) {
    named_separator_ = line[4];
    return true;
  }
  if (line.starts_with(csv_frame_directive)) {
    frame_ = locating_errors(place,
                             [&] { return parse_frame(line.substr(csv_frame_directive.size())); });
    return true;
  }
  if (line.starts_with(csv_projection_directive)) {
    projection_ = Projection(line.substr(csv_projection_directive.size()));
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
std::array<int, 3> CsvSample::evidence_for(char separator, const CellReader& reader) const {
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

bool counts_from(int first, CsvFields fields) {
  int expected = first;
  return !fields.empty() && std::ranges::all_of(fields, [&](std::string_view field) {
    return parse_number<double>(field) == expected++;
  });
}

bool is_pandas_header(CsvFields fields) {
  return fields.front().empty() && counts_from(0, without_last_if_empty(fields).subspan(1));
}

void IndexColumn::see_header(CsvFields fields) {
  const CsvFields names = without_last_if_empty(fields).subspan(1);
  const bool has_corner = fields.front().empty() && !names.empty() &&
                          std::ranges::none_of(names, &std::string_view::empty);
  header_size_ = has_corner ? fields.size() : 0;
  header_is_numbered_ = is_pandas_header(fields);
}

CsvFields IndexColumn::strip(CsvFields fields) {
  const std::optional<double> label = parse_number<double>(fields.front());
  if (std::exchange(header_size_, 0) == fields.size()) {
    next_ = label == 1 && !header_is_numbered_ ? 1 : 0;
  } else if (header_is_numbered_ && !next_) {
    throw Error("the row is not as long as the line above, which numbers the columns; correct one");
  }
  if (!next_) {
    return fields;
  }
  if (label != *next_ || fields.size() == 1) {
    throw Error(
        fmt::format("the header's first cell is empty, so the row should be its number, {}, and "
                    "cells, but it starts with {}; save the grid without header and index",
                    *next_, quote(fields.front())));
  }
  ++*next_;
  return fields.subspan(1);
}

bool HeaderDetector::takes_as_header(CsvFields fields) {
  const CsvFields names = without_last_if_empty(fields);
  const bool is_requested = evidence_.header == CsvHeader::yes;
  if (has_header_ || !(counts_from(0, names) || (is_requested && counts_from(1, names)))) {
    return false;
  }
  const auto is_plain = [](std::string_view name) { return parse_number<int>(name).has_value(); };
  const bool is_evident = !evidence_.is_own_file && evidence_.has_padded_numbers &&
                          names.size() > 2 && std::ranges::all_of(names, is_plain);
  has_header_ = evidence_.header ? is_requested : is_evident;
  return has_header_;
}

void HeaderDetector::see_row(CsvFields fields) {
  if (rows_ == 0) {
    const CsvFields cells = without_last_if_empty(fields);
    columns_ = cells.size();
    first_row_counts_ = !has_header_ && counts_from(0, cells);
  }
  first_column_counts_ =
      first_column_counts_ && parse_number<double>(fields.front()) == static_cast<double>(rows_);
  ++rows_;
}

bool HeaderDetector::finish(std::vector<std::string>& notes) const {
  if (evidence_.header) {
    return evidence_.header == CsvHeader::yes && first_column_counts_ && rows_ > 2;
  }
  if (first_row_counts_ && columns_ >= shortest_count()) {
    require_cells("row", notes);
  }
  if (first_column_counts_ && rows_ >= shortest_count()) {
    require_cells("column", notes);
  }
  return false;
}

/// Handles a first `line` ("row" or "column") that counts 0, 1, 2... Throws an `Error`, as it may
/// be a header, but only adds a note if gridpath wrote the file or it has one row or column. So
/// it does for heights, which count in that way on any even slope.
void HeaderDetector::require_cells(std::string_view line, std::vector<std::string>& notes) const {
  if (!evidence_.is_own_file && evidence_.cells != Cells::heights && rows_ > 1 && columns_ > 1) {
    throw Error(
        fmt::format("the first {} counts 0, 1, 2..., so it may be a header as pandas writes it; "
                    "give --header yes to skip it, or --header no to read it as cells",
                    line));
  }
  notes.push_back(fmt::format("the first {} counts 0, 1, 2... and was read as cells", line));
}

}  // namespace gridpath
