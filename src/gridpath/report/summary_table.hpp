#pragma once

#include <span>
#include <string>
#include <vector>

#include "gridpath/report/summary.hpp"
#include "gridpath/report/table.hpp"

namespace gridpath {

std::vector<std::string> summary_header();
std::vector<std::string> summary_cells(const SummaryRow& row);
Table summary_table(std::span<const SummaryRow> rows);

}  // namespace gridpath
