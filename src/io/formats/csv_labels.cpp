#include "formats/csv_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "files/text.hpp"
#include "gridpath/error.hpp"

namespace gridpath {

bool counts_from(int first, CsvFields fields) {
  int expected = first;
  return !fields.empty() && std::ranges::all_of(fields, [&](std::string_view field) {
    return parse_number<double>(field) == expected++;
  });
}

bool is_pandas_header(CsvFields fields) {
  return fields.front().empty() && counts_from(0, without_last_if_empty(fields).subspan(1));
}

void RowLabels::see_header(CsvFields fields) {
  const CsvFields names = without_last_if_empty(fields).subspan(1);
  const bool has_corner = fields.front().empty() && !names.empty() &&
                          std::ranges::none_of(names, &std::string_view::empty);
  header_size_ = has_corner ? fields.size() : 0;
  header_is_numbered_ = is_pandas_header(fields);
}

CsvFields RowLabels::strip(CsvFields fields) {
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

bool Numbering::takes_as_header(CsvFields fields) {
  const CsvFields names = without_last_if_empty(fields);
  const bool is_told = evidence_.header == CsvHeader::yes;
  if (has_header_ || !(counts_from(0, names) || (is_told && counts_from(1, names)))) {
    return false;
  }
  const auto is_plain = [](std::string_view name) { return parse_number<int>(name).has_value(); };
  const bool is_evident = !evidence_.is_own_file && evidence_.has_padded_numbers &&
                          names.size() > 2 && std::ranges::all_of(names, is_plain);
  has_header_ = evidence_.header ? is_told : is_evident;
  return has_header_;
}

void Numbering::see_row(CsvFields fields) {
  if (rows_ == 0) {
    const CsvFields cells = without_last_if_empty(fields);
    columns_ = cells.size();
    first_row_counts_ = !has_header_ && counts_from(0, cells);
  }
  first_column_counts_ =
      first_column_counts_ && parse_number<double>(fields.front()) == static_cast<double>(rows_);
  ++rows_;
}

bool Numbering::finish(std::vector<std::string>& notes) const {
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

/// Throws an `Error` that the first row or column may be a header, or adds a note if it cannot be:
/// in gridpath's own file, or in a grid of one row or column.
void Numbering::require_cells(std::string_view line, std::vector<std::string>& notes) const {
  if (!evidence_.is_own_file && rows_ > 1 && columns_ > 1) {
    throw Error(
        fmt::format("the first {} counts 0, 1, 2..., so it may be a header as pandas writes it; "
                    "give --header yes to skip it, or --header no to read it as cells",
                    line));
  }
  notes.push_back(fmt::format("the first {} counts 0, 1, 2... and was read as cells", line));
}

}  // namespace gridpath
