#pragma once

#include <optional>

#include "gridpath/formats/csv_splitter.hpp"

namespace gridpath {

/// Whether the fields are 0, 1, 2..., as pandas names columns.
[[nodiscard]] bool counts_from_zero(CsvFields fields);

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

}  // namespace gridpath
