#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/columns.hpp"

namespace gridpath {

/// The one in which the figures are shortest to write. Without units, a nameless one of size 1.
[[nodiscard]] ColumnUnit pick_unit(const ChosenColumn& column, std::span<const Figure> figures);

/// All with the same decimals, so that their points line up.
[[nodiscard]] std::vector<std::string> format_column(const ColumnKind& kind, const ColumnUnit& unit,
                                                     std::span<const Figure> figures);

}  // namespace gridpath
