#pragma once

#include "algorithms/hub/cells/tables.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

/// Lays a ranked network out for queries, without labels.
[[nodiscard]] Tables pack_hierarchy(const Network& network, Extent extent, const Job& job);

}  // namespace gridpath::cell_hub
