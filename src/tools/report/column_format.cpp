#include "report/column_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridpath {
namespace {

/// The least and the greatest above 0, or 1 if there are none.
std::pair<double, double> range_of_figures(std::span<const Figure> figures) {
  double least = HUGE_VAL;
  double greatest = 0;
  for (const Figure& figure : figures) {
    if (const double value = figure.value.value_or(0); value > 0) {
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
  return greatest > 0 ? std::pair(least, greatest) : std::pair(1.0, 1.0);
}

int decimals_to_show(int digits, double value) {
  return std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(value))));
}

}  // namespace

ColumnUnit pick_unit(const ChosenColumn& column, std::span<const Figure> figures) {
  if (column.unit != nullptr || column.kind->units.empty()) {
    return column.unit != nullptr ? *column.unit : ColumnUnit{};
  }
  const auto widths = [range = range_of_figures(figures)](const ColumnUnit& unit) {
    const auto width = [&](double value) {
      return fmt::formatted_size("{:.{}f}", value / unit.size,
                                 decimals_to_show(3, value / unit.size));
    };
    return std::pair(std::max(width(range.first), width(range.second)), width(range.second));
  };
  // Of two that are as short, the larger.
  return *std::ranges::min_element(column.kind->units.rbegin(), column.kind->units.rend(), {},
                                   widths);
}

std::vector<std::string> format_column(const ColumnKind& kind, const ColumnUnit& unit,
                                       std::span<const Figure> figures) {
  // Three digits for the least figure would give the greatest of a wide range far too many.
  const auto [least, greatest] = range_of_figures(figures);
  const int decimals =
      kind.decimals.value_or(decimals_to_show(greatest < 10 * least ? 3 : 2, least / unit.size));
  const auto number = [&](double value) {
    return fmt::format("{:.{}f}", value / unit.size, decimals);
  };
  std::vector<std::string> cells;
  cells.reserve(figures.size());
  for (const Figure& figure : figures) {
    cells.push_back(figure.value ? number(*figure.value) : std::string(figure.word));
    cells.back() += figure.upper ? " to " + number(*figure.upper) : "";
  }
  return cells;
}

}  // namespace gridpath
