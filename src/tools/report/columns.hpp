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

// This is the one table of columns for the summary of `bench`, for `report` and for paper tables.

namespace gridpath {

/// A figure is what a cell shows: a number, a range from `value` to `upper`, or else `word`.
struct Figure {
  std::optional<double> value;
  std::optional<double> upper;
  std::string_view word = "-";
};

/// A cell with this word ranks below any number, whereas an unknown figure is not ranked.
inline constexpr std::string_view never_word = "never";

enum class Better : std::uint8_t { neither, lower, higher };

/// This says which settings a report needs in order to have a column.
enum class ColumnNeeds : std::uint8_t { nothing, baseline, baseline_and_no_groups };

/// This says how the numbers of a column are written.
struct NumberStyle {
  /// The summary writes a number with this function, unless there are `units`.
  std::string (*format)(double) = nullptr;
  /// A paper table shows this many decimals. If it is not set, they suit the smallest figure.
  std::optional<int> decimals;
  std::span<const ColumnUnit> units;
};

struct ColumnKind {
  /// `--columns` takes the `name`, a paper table shows the `title`, and the summary the `heading`.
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
  /// The unit is null if the user named none, and `pick_unit` then picks one.
  const ColumnUnit* unit = nullptr;
};

/// Parses a list such as "mean:us,speedup". Throws an `Error` for an unknown name or unit.
[[nodiscard]] std::vector<ChosenColumn> parse_columns(std::string_view text);

/// Returns the names of all columns, with commas between them.
[[nodiscard]] std::string column_names();

/// Returns the table that `bench` prints, and `report` by default. Each cell has its own unit.
[[nodiscard]] Table summary_table(const Report& report);

/// Returns the unit that the user chose, or else the one in which the figures are shortest to
/// write. A column without units gets a nameless unit of size 1.
[[nodiscard]] ColumnUnit pick_unit(const ChosenColumn& column, std::span<const Figure> figures);

/// Returns the figures as text, all with the same decimals, so that their points line up.
[[nodiscard]] std::vector<std::string> format_column(const ColumnKind& kind, const ColumnUnit& unit,
                                                     std::span<const Figure> figures);

/// Returns the table of the results of `mapf`, from the rows that `instance_rows` made.
[[nodiscard]] Table instance_table(const Json& rows);

}  // namespace gridpath
