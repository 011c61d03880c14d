#pragma once

#include <span>
#include <string>
#include <vector>

#include "gridpath/report/summary.hpp"
#include "gridpath/report/table.hpp"

namespace gridpath {

Table summary_table(std::span<const SummaryRow> rows);

}  // namespace gridpath
