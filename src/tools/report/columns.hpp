#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

// The figures that a table can show.

namespace gridpath {

struct ColumnUnit {
  /// As typed.
  std::string_view name;
  /// As shown.
  std::string_view symbol;
  double size = 1;
};

/// What a cell shows: a number, a range from `value` to `upper`, or else `word`.
struct Figure {
  std::optional<double> value;
  std::optional<double> upper;
  std::string_view word = "-";
};

/// Unlike a figure that is not known, it is worse than any number.
inline constexpr std::string_view never_word = "never";

enum class Better : std::uint8_t { neither, lower, higher };

/// What a column's figures depend on, apart from its own rows.
enum class ColumnNeeds : std::uint8_t { nothing, baseline, baseline_and_no_groups };

struct ColumnKind {
  std::string_view name;
  std::string_view title;
  Figure (*figure)(const Report&, const ReportRow&);
  Better better = Better::neither;
  std::span<const ColumnUnit> units;
  /// If not set, they suit the smallest figure.
  std::optional<int> decimals;
  ColumnNeeds needs = ColumnNeeds::nothing;
};

struct ChosenColumn {
  const ColumnKind* kind = nullptr;
  /// Null to have one picked.
  const ColumnUnit* unit = nullptr;
};

/// Reads "mean:us,speedup". Throws an `Error` for an unknown name or unit.
[[nodiscard]] std::vector<ChosenColumn> parse_columns(std::string_view text);

/// With commas between them.
[[nodiscard]] std::string column_names();

}  // namespace gridpath
