#pragma once

#include <cstdint>

namespace gridpath::multiagent {

using Node = std::uint32_t;
/// This numbers an agent of a MAPF instance, or a unit of a crowd.
using Agent = std::uint32_t;
inline constexpr Node no_node = ~Node{0};
inline constexpr Agent nobody = ~Agent{0};

}  // namespace gridpath::multiagent
