#pragma once

#include <string>

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// Reads a grid of separated values, one row a line, as spreadsheets and scripts save it.
[[nodiscard]] LoadedMap read_csv_grid(InputFile& input, const ReadOptions& options);

/// Returns a CSV of 0s and 1s, or for a map with costs, of costs under a line that says so.
[[nodiscard]] std::string write_csv_grid(const Grid& grid, char separator);

/// Returns the lines at the top of a CSV grid that say where it lies.
[[nodiscard]] std::string csv_place_lines(const Frame& frame, const Projection& projection);

}  // namespace gridpath
