#pragma once

#include "multiagent/common/effort.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// Makes the collision-free paths of a crowd's units cheaper by LNS. Each path keeps its last cell,
/// slow units keep their paths, and no path gets dearer for the sake of a unit of lower priority.
/// `is_direct` says which paths are known to be as cheap as they can be.
void improve_by_lns(const CrowdState& crowd, std::vector<std::vector<Point>>& paths,
                    const std::vector<bool>& is_direct, std::uint64_t seed, Effort& effort);

}  // namespace gridpath::multiagent
