#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "files/output_file.hpp"

namespace gridpath {

/// This is a table of values, such as path costs, whose text is made on demand and not stored.
struct ValueGrid {
  std::size_t rows;
  std::size_t columns;
  /// This returns the value at `row * columns + column` as text, or "" if there is none.
  std::function<std::string(std::size_t)> text;
  /// True if the values are words, which JSON must quote. The words must need no escapes.
  bool has_words = false;
};

/// Returns the costs as a table, with infinite ones left empty. `is_rounded` keeps six digits.
[[nodiscard]] ValueGrid cost_values(std::span<const double> costs, std::size_t columns,
                                    bool is_rounded);

void write_json_rows(const ValueGrid& grid, OutputFile& file);
void write_csv_rows(const ValueGrid& grid, OutputFile& file);
void write_aligned_rows(const ValueGrid& grid, OutputFile& file);

/// Writes an array of two or more dimensions in NumPy's format 1.0.
void write_npy(std::span<const double> values, std::span<const std::size_t> shape,
               OutputFile& file);

}  // namespace gridpath
