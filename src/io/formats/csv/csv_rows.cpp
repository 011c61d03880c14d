#include "formats/csv/csv_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/csv/csv_layout.hpp"

namespace gridpath {

CsvRows::CsvRows(const CellReader& reader, Settings settings)
    : reader_(&reader),
      empty_is_cell_(settings.empty_is_cell),
      may_be_walls_only_(settings.may_be_walls_only) {
  filled_.map.cells = walls_only_.map.cells = reader.reading();
}

template <class Step>
void CsvRows::advance(Reading& reading, const Place& place, Step step) {
  try {
    if (!reading.fault) {
      step();
    }
  } catch (const Error& error) {
    reading.fault = FileError(place, error.what());
  }
}

void CsvRows::add(const Place& place, CsvFields fields) {
  const auto is_empty_or_wall = [&](std::string_view field) {
    return field.empty() || reader_->read(field) == wall;
  };
  may_be_walls_only_ = may_be_walls_only_ && std::ranges::all_of(fields, is_empty_or_wall);
  if (may_be_walls_only_) {
    advance(walls_only_, place, [&] { add_walls_only(fields); });
  }
  advance(filled_, place, [&] { add_filled(fields); });
  require_a_reading();
}

void CsvRows::add_bare(const Place& place, CsvFields fields) {
  if (gap_line_ == 0 && filled_.map.grid.height() > 0) {
    gap_line_ = place.line;
  }
  if (may_be_walls_only_ && std::ranges::all_of(fields, &std::string_view::empty)) {
    advance(walls_only_, place, [&] { add_walls_only(fields); });
  }
  require_a_reading();
}

LoadedMap CsvRows::finish() && {
  Reading& reading = is_walls_only() ? walls_only_ : filled_;
  if (reading.fault) {
    throw FileError(*reading.fault);
  }
  return std::move(reading.map);
}

void CsvRows::require_a_reading() const {
  if (filled_.fault && !may_be_walls_only_) {
    throw FileError(*filled_.fault);
  }
  if (filled_.fault && walls_only_.fault) {
    throw FileError(*walls_only_.fault);
  }
}

void CsvRows::add_walls_only(CsvFields fields) {
  has_empty_field_ = has_empty_field_ || std::ranges::any_of(fields, &std::string_view::empty);
  row_.resize(fields.size());
  std::ranges::transform(fields, row_.begin(),
                         [](std::string_view field) { return field.empty() ? 1 : wall; });
  walls_only_.map.add_row(row_);
}

void CsvRows::add_filled(CsvFields fields) {
  if (gap_line_ != 0) {
    throw Error(fmt::format("more rows follow line {}, which holds no cells", gap_line_));
  }
  if (filled_.map.grid.height() == 0) {
    rows_end_in_separator_ = fields.back().empty() && !empty_is_cell_;
  }
  if (rows_end_in_separator_) {
    fields = without_last_if_empty(fields);
  }
  row_.resize(fields.size());
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const std::optional<double> cost = reader_->read(fields[column]);
    if (!cost) {
      throw bad_cell(fields, column);
    }
    row_[column] = *cost;
  }
  filled_.map.add_row(row_);
}

Error CsvRows::bad_cell(CsvFields fields, std::size_t column) const {
  const bool may_be_header = filled_.map.grid.height() == 0 && counts_from(0, fields);
  return Error(
      fmt::format("column {}: {}{}", column + 1, reader_->error_for(fields[column]),
                  may_be_header ? "; if this line numbers the columns, give --header yes" : ""));
}

}  // namespace gridpath
