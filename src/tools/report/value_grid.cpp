#include "report/value_grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/raster/npy_map.hpp"
#include "gridpath/basics.hpp"

namespace gridpath {
namespace {

template <class Spell>
std::string row_of(const ValueGrid& grid, std::size_t row, char separator, Spell spell) {
  std::string text;
  for (std::size_t column = 0; column < grid.columns; ++column) {
    text.append(column > 0 ? 1 : 0, separator);
    text += spell(grid.text((row * grid.columns) + column));
  }
  return text;
}

}  // namespace

ValueGrid cost_values(std::span<const double> costs, std::size_t columns, bool is_rounded) {
  return {costs.size() / columns, columns, [=](std::size_t place) {
            if (costs[place] == wall) {
              return std::string();
            }
            return is_rounded ? fmt::format("{:.6g}", costs[place])
                              : fmt::format("{}", costs[place]);
          }};
}

void write_json_rows(const ValueGrid& grid, OutputFile& file) {
  const auto spell = [&](const std::string& value) {
    if (value.empty()) {
      return std::string("null");
    }
    return grid.has_words ? '"' + value + '"' : value;
  };
  for (std::size_t row = 0; row < grid.rows; ++row) {
    file.write((row == 0 ? "[[" : ",[") + row_of(grid, row, ',', spell) + ']');
  }
  file.write("]");
}

void write_csv_rows(const ValueGrid& grid, OutputFile& file) {
  // CSV readers skip empty lines, so an empty value that is alone in its row is written as "".
  const auto spell = [&](const std::string& value) {
    return value.empty() && grid.columns == 1 ? R"("")" : value;
  };
  for (std::size_t row = 0; row < grid.rows; ++row) {
    file.write(row_of(grid, row, ',', spell) + '\n');
  }
}

void write_aligned_rows(const ValueGrid& grid, OutputFile& file) {
  std::size_t width = 1;
  for (std::size_t place = 0; place < grid.rows * grid.columns; ++place) {
    width = std::max(width, grid.text(place).size());
  }
  const auto spell = [&](const std::string& value) {
    return fmt::format("{:>{}}", value.empty() ? "-" : value, width);
  };
  for (std::size_t row = 0; row < grid.rows; ++row) {
    file.write(row_of(grid, row, ' ', spell) + '\n');
  }
}

void write_npy(std::span<const double> values, std::span<const std::size_t> shape,
               OutputFile& file) {
  file.write(npy_header("<f8", shape));
  file.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

}  // namespace gridpath
