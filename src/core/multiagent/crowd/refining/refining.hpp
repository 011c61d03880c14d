#pragma once

#include <cstdint>
#include <vector>

#include "multiagent/crowd/situation.hpp"
#include "multiagent/mapf/effort.hpp"

namespace gridpath::world {

/// Makes walks cheaper that do not collide, for units of any size under any rules: a few at a time
/// are planned again between the others (Li et al., 2021). Each keeps its last cell. Slow units
/// keep their walks, and no unit's gets dearer for one of a lower priority.
void refine_walks(const Situation& situation, std::vector<std::vector<Point>>& walks,
                  std::uint64_t seed, crowds::Effort& effort);

}  // namespace gridpath::world
