#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "files/output_file.hpp"

namespace gridpath {

/// A table of plain values, such as a field or a matrix. It is written row by row, never held.
struct ValueGrid {
  std::size_t rows;
  std::size_t columns;
  /// By place. Empty where there is no value.
  std::function<std::string(std::size_t)> text;
  /// The values are words, which need no escapes.
  bool has_words = false;
};

/// With `wall` for no value. `is_rounded` is for people to read.
[[nodiscard]] ValueGrid cost_values(std::span<const double> costs, std::size_t columns,
                                    bool is_rounded);

void write_json_rows(const ValueGrid& grid, OutputFile& file);
void write_csv_rows(const ValueGrid& grid, OutputFile& file);
void write_spaced_rows(const ValueGrid& grid, const std::string& no_value, OutputFile& file);
void write_aligned_rows(const ValueGrid& grid, OutputFile& file);

/// NumPy's format 1.0, for an array of two or more dimensions.
void write_npy(std::span<const double> values, std::span<const std::size_t> shape,
               OutputFile& file);

}  // namespace gridpath
