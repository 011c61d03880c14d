#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/json.hpp"
#include "report/report.hpp"
#include "report/table.hpp"

// This file defines the columns of every results table that `bench` and `report` print.

namespace gridpath {

/// This is the content of a table cell: a number, a range from `value` to `upper`, or else `word`.
struct Figure {
  std::optional<double> value;
  std::optional<double> upper;
  std::string_view word = "-";
};

/// A table shows this word if preprocessing never pays for itself. It ranks worse than any number.
inline constexpr std::string_view never_word = "never";

enum class Better : std::uint8_t { neither, lower, higher };

/// This says whether a column needs a baseline algorithm, and whether it needs ungrouped results.
enum class ColumnNeeds : std::uint8_t { nothing, baseline, baseline_and_no_groups };

struct NumberStyle {
  /// This writes a number in the default table of results. It is unused if there are `units`.
  std::string (*format)(double) = nullptr;
  /// A table for publication shows this many decimals. If unset, they suit the smallest number.
  std::optional<int> decimals;
  std::span<const ColumnUnit> units;
};

struct ColumnKind {
  /// `--columns` takes `name`. A table for publication shows `title`, and the default `heading`.
  std::string_view name;
  std::string_view title;
  std::string_view heading;
  Figure (*figure)(const Report&, const ReportRow&);
  NumberStyle style;
  Better better = Better::lower;
  ColumnNeeds needs = ColumnNeeds::nothing;
};

struct ChosenColumn {
  const ColumnKind* kind = nullptr;
  /// This is the unit, such as ms, that the user named for the column, or null to have one picked.
  const ColumnUnit* unit = nullptr;
};

/// Parses a list such as "mean:us,speedup". Throws an `Error` for an unknown name or unit.
[[nodiscard]] std::vector<ChosenColumn> parse_columns(std::string_view text);

/// Returns the names of all columns, with commas between them.
[[nodiscard]] std::string column_names();

/// Returns the table that `bench` prints, and `report` by default. Each cell has its own unit.
[[nodiscard]] Table summary_table(const Report& report);

/// Returns the unit, such as ms, that the user chose, or else the one in which the numbers are
/// shortest to write. A column without units gets a nameless unit of size 1.
[[nodiscard]] ColumnUnit pick_unit(const ChosenColumn& column, std::span<const Figure> figures);

/// Returns a column's numbers as text in `unit`, all with as many decimals, so that they align.
[[nodiscard]] std::vector<std::string> format_column(const ColumnKind& kind, const ColumnUnit& unit,
                                                     std::span<const Figure> figures);

/// Returns the table of the results of `mapf`, from the rows that `instance_rows` made.
[[nodiscard]] Table instance_table(const Json& rows);

}  // namespace gridpath
