#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/queries/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Returns solvable queries of all lengths with their least costs, sorted into buckets 4 wide as in
/// the Moving AI sets. Throws an `Error` if no two cells are connected.
[[nodiscard]] std::vector<ScenarioRow> generate_queries(const Grid& grid, Rules rules,
                                                        std::size_t count, std::uint64_t seed);

/// Returns unsorted rows for a crowd. No two starts overlap, nor do two goals, and all lie in the
/// largest region. Throws an `Error` if there is no room for `count` agents.
[[nodiscard]] std::vector<ScenarioRow> generate_agents(const Grid& grid, Rules rules,
                                                       std::size_t count, std::uint64_t seed);

/// Returns a dynamic scenario for a map without costs. Its first patch is the map. The others are
/// spread among the queries, and each adds a barrier across a recent path or removes the oldest.
[[nodiscard]] MapQueries generate_dynamic_scenario(const Grid& grid, Rules rules,
                                                   std::size_t query_count, std::size_t patch_count,
                                                   std::uint64_t seed);

}  // namespace gridpath
