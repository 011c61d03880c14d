#pragma once

#include <optional>
#include <vector>

#include "files/file_error.hpp"
#include "formats/common/cell_reader.hpp"
#include "formats/csv/csv_splitter.hpp"

namespace gridpath {

/// Builds a grid from rows of fields. Whether an empty field is a free cell depends on the whole
/// file, so a grid is built each way until one way is ruled out, usually by the first 0.
class CsvRows {
 public:
  struct Settings {
    /// True if the legend gives the empty field a cost, or if it is a missing height.
    bool empty_is_cell = false;
    /// True if empty fields may be free cells, as in a spreadsheet that marks only its walls.
    bool may_be_walls_only = false;
  };

  CsvRows(const CellReader& reader, Settings settings);

  void add(const Place& place, CsvFields fields);
  /// Adds a line that has only separators.
  void add_bare(const Place& place, CsvFields fields);

  [[nodiscard]] bool is_walls_only() const { return may_be_walls_only_ && has_empty_field_; }
  [[nodiscard]] LoadedMap finish() &&;

 private:
  struct Reading {
    LoadedMap map;
    std::optional<FileError> fault;
  };

  template <class Step>
  void advance(Reading& reading, const Place& place, Step step);
  void add_walls_only(CsvFields fields);
  void add_filled(CsvFields fields);
  [[nodiscard]] Error bad_cell(CsvFields fields, std::size_t column) const;
  void require_a_reading() const;

  const CellReader* reader_;
  bool empty_is_cell_;
  bool may_be_walls_only_;
  bool has_empty_field_ = false;
  bool rows_end_in_separator_ = false;
  /// This numbers the first line of only separators below a row, or is 0. No cells may follow it.
  std::size_t gap_line_ = 0;
  std::vector<double> row_;
  Reading filled_;
  Reading walls_only_;
};

}  // namespace gridpath
