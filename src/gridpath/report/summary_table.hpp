#pragma once

#include <span>

#include "gridpath/report/summary.hpp"
#include "gridpath/report/table.hpp"

namespace gridpath {

[[nodiscard]] Table summary_table(std::span<const SummaryRow> rows);

}  // namespace gridpath
