#pragma once

#include <string>

#include "gridpath/formats/line_reader.hpp"
#include "gridpath/formats/read_options.hpp"

namespace gridpath {

/// Reads a grid of separated values, one row a line, as spreadsheets and scripts save it.
[[nodiscard]] LoadedMap read_csv_grid(LineReader& lines, const ReadOptions& options);

/// 0s and 1s for a plain map, and otherwise costs under a header that says so.
[[nodiscard]] std::string write_csv_grid(const Grid& grid);

}  // namespace gridpath
