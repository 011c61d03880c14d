#pragma once

#include "gridpath/bench/records.hpp"
#include "gridpath/report/json.hpp"
#include "gridpath/report/summary.hpp"

namespace gridpath {

/// An object whose first key is `type`.
[[nodiscard]] Json to_json(const Record& record);

[[nodiscard]] Json to_json(const SummaryRow& row);

}  // namespace gridpath
