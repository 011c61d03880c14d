#include "gridpath/formats/csv_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gridpath/error.hpp"
#include "gridpath/files/text.hpp"

namespace gridpath {

bool counts_from_zero(CsvFields fields) {
  int expected = 0;
  return !fields.empty() && std::ranges::all_of(fields, [&](std::string_view field) {
    return parse_number<double>(field) == expected++;
  });
}

bool is_pandas_header(CsvFields fields) {
  return fields.front().empty() && counts_from_zero(without_last_if_empty(fields).subspan(1));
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

}  // namespace gridpath
