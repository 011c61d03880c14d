#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/csv_splitter.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Whether the fields count up from `first`. pandas names columns 0, 1, 2...
[[nodiscard]] bool counts_from(int first, CsvFields fields);

/// `,0,1,2...`
[[nodiscard]] bool is_pandas_header(CsvFields fields);

/// The numbers that pandas and R put before each row. They show in an empty corner in the header.
class RowLabels {
 public:
  /// Call it for each line of text above the grid. The last one counts.
  void see_header(CsvFields fields);

  /// The cells of a row. Throws an `Error` if its label is not the next number.
  [[nodiscard]] CsvFields strip(CsvFields fields);

  [[nodiscard]] bool were_found() const { return next_.has_value(); }

 private:
  /// Of a header with an empty corner, or 0.
  std::size_t header_size_ = 0;
  /// Such a header could also be a row that lacks a cell, so the index must be just as pandas has
  /// it.
  bool header_is_numbered_ = false;
  std::optional<int> next_;
};

/// Decides about a first row or column that counts 0, 1, 2... where no empty corner shows what it
/// is. pandas writes such a row under `index=False`, and such a column under `header=False`.
class Numbering {
 public:
  struct Evidence {
    std::optional<CsvHeader> header;
    /// The file starts with gridpath's directive, and gridpath writes no header.
    bool is_own_file = false;
    bool are_costs = false;
    /// The file spells whole numbers as `1.0`, so a row of plain ones holds no cells.
    bool has_padded_numbers = false;
  };

  explicit Numbering(Evidence evidence) : evidence_(evidence) {}

  /// Whether a line above the first row of cells numbers the columns. At most one does.
  [[nodiscard]] bool takes_as_header(CsvFields fields);
  void see_row(CsvFields fields);
  [[nodiscard]] bool was_promised() const { return evidence_.header == CsvHeader::yes; }
  /// Returns whether the first column numbers the rows. Throws an `Error` if that, or what the
  /// first row was, is in doubt.
  [[nodiscard]] bool finish(std::vector<std::string>& notes) const;

 private:
  /// Among walls and tile ids, a short count is common, and is taken for cells.
  [[nodiscard]] std::size_t shortest_count() const { return evidence_.are_costs ? 3 : 8; }
  void require_cells(std::string_view line, std::vector<std::string>& notes) const;

  Evidence evidence_;
  bool has_header_ = false;
  bool first_row_counts_ = false;
  bool first_column_counts_ = true;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace gridpath
