#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/summary.hpp"
#include "report/table.hpp"

namespace gridpath {

Table summary_table(std::span<const SummaryRow> rows);

}  // namespace gridpath
