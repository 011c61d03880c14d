#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/queries/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Returns solvable queries of all lengths with their least costs, sorted by bucket (cost / 4) as
/// in the Moving AI sets. Throws an `Error` if no two cells are connected.
[[nodiscard]] std::vector<ScenarioRow> generate_queries(const Grid& grid, Rules rules,
                                                        std::size_t count, std::uint64_t seed);

/// Returns a random query for each of `count` agents, all in the largest connected region. No two
/// starts overlap, nor do two goals. Throws an `Error` if there is no room for them.
[[nodiscard]] std::vector<ScenarioRow> generate_agents(const Grid& grid, Rules rules,
                                                       std::size_t count, std::uint64_t seed);

}  // namespace gridpath
