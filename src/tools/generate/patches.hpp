#pragma once

#include <cstddef>
#include <cstdint>

#include "formats/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// A dynamic scenario on a plain map. Its first patch is the map. The others are spread among the
/// queries, and each puts up a barrier across a recent path or takes an earlier one down.
[[nodiscard]] MapQueries generate_dynamic_scenario(const Grid& grid, Rules rules,
                                                   std::size_t query_count, std::size_t patch_count,
                                                   std::uint64_t seed);

}  // namespace gridpath
