#pragma once

#include "gridpath/algorithms/cell_hub/tables.hpp"
#include "gridpath/support/job.hpp"

namespace gridpath::cell_hub {

/// Lays a ranked network out for queries, without labels.
[[nodiscard]] Tables pack_hierarchy(const Network& network, Extent extent, const Job& job);

}  // namespace gridpath::cell_hub
