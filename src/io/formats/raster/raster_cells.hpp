#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/cell_reader.hpp"

namespace gridpath {

/// Turns the values of a GIS raster into costs, or into heights. Unless the options say otherwise,
/// they are costs.
class RasterCells {
 public:
  /// `mark` spells the number or word that stands for missing data.
  RasterCells(const ReadOptions& options, std::string mark);

  [[nodiscard]] const CellReader& reader() const { return reader_; }
  [[nodiscard]] const std::string& mark() const { return mark_; }
  /// Returns the mark as a number, or NaN if it is a word.
  [[nodiscard]] double mark_number() const { return mark_number_; }

  /// True if `number` matches the mark. The match is approximate, since either may have been
  /// rounded to 32 bits, and that type's extremes are printed to any precision.
  [[nodiscard]] bool is_missing(double number) const;
  /// Returns the cost of a no-data cell spelled `word`: a wall, unless the legend lists that word
  /// or the mark. The legend's `*` does not apply. A missing height is NaN.
  [[nodiscard]] double cost_of_missing(std::string_view word) const;
  /// Throws an `Error` if the value is not valid.
  [[nodiscard]] double cost_of(double value) {
    return is_kept_as_it_is(value) ? value : look_up(value);
  }

  /// Returns the notes for the user, after the last cell is read.
  [[nodiscard]] std::vector<std::string> review() const;

 private:
  [[nodiscard]] bool is_kept_as_it_is(double value) const {
    return keeps_valid_costs_ && is_valid_cost(value);
  }
  [[nodiscard]] double look_up(double value);

  const Legend* legend_;
  CellReader reader_;
  bool keeps_valid_costs_;
  std::string mark_;
  double mark_number_;
  /// The last value that was looked up is kept with its cost, since land cover comes in runs.
  std::optional<double> last_value_;
  double last_cost_ = wall;
  bool was_negative_ = false;
  std::size_t negative_cells_ = 0;
};

}  // namespace gridpath
