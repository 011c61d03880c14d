#pragma once

#include <string>

#include "files/input_file.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Starts the line in which a file says how its numbers are meant.
inline constexpr std::string_view csv_cells_directive = "# gridpath: cells=";

/// Reads a grid of separated values, one row a line, as spreadsheets and scripts save it.
[[nodiscard]] LoadedMap read_csv_grid(InputFile& input, const ReadOptions& options);

/// 0s and 1s for a plain map, and otherwise costs under a header that says so.
[[nodiscard]] std::string write_csv_grid(const Grid& grid, char separator);

}  // namespace gridpath
