#pragma once

#include <vector>

#include "algorithms/hub/cells/network.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

/// The lower part of a contraction hierarchy (Geisberger et al., 2008): removes nodes, and keeps
/// the costs among the rest by shortcuts, until those are few or densely linked. Numbers the rest
/// first, then the others from the last removed, and returns how many are left.
[[nodiscard]] Node thin_out(Network& network, const Job& job);

}  // namespace gridpath::cell_hub
