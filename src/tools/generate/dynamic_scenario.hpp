#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "formats/queries/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

struct DynamicRecipe {
  std::size_t queries = 0;
  std::size_t patches = 0;
  /// Each patch is a square with this side. Without it, a plain map gets long thin barriers, and
  /// terrain gets squares of 8.
  std::optional<int> patch_size;
  std::uint64_t seed = 1;
};

/// Returns queries on a changing map, whose first patch is a copy of `grid`. Later patches wall off
/// a recent path, or remove the oldest such wall. On terrain every second one changes costs.
[[nodiscard]] MapQueries generate_dynamic_scenario(const Grid& grid, Rules rules,
                                                   const DynamicRecipe& recipe);

}  // namespace gridpath
