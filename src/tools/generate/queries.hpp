#pragma once

#include <cstdint>
#include <vector>

#include "formats/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Solvable queries of all lengths with their least costs, cheapest first, in buckets that are 4
/// wide as in the Moving AI sets. Throws an `Error` if no two cells are connected.
[[nodiscard]] std::vector<ScenarioRow> generate_queries(const Grid& grid, Rules rules,
                                                        std::size_t count, std::uint64_t seed);

/// Rows for a crowd, in no order: no two starts overlap, nor do two goals, and all lie in the
/// largest region. Throws an `Error` if there is no room for so many.
[[nodiscard]] std::vector<ScenarioRow> generate_agents(const Grid& grid, Rules rules,
                                                       std::size_t count, std::uint64_t seed);

}  // namespace gridpath
