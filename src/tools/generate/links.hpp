#pragma once

#include <cstddef>
#include <cstdint>

#include "grid/grid.hpp"
#include "grid/link_table.hpp"

namespace gridpath {

/// Says how many links of each kind to make.
struct LinkRecipe {
  std::size_t fences = 0;
  std::size_t one_way_steps = 0;
  std::size_t portals = 0;
  /// A portal leads both ways, at this cost.
  double portal_cost = 1;
  std::uint64_t seed = 1;
};

/// Returns links between random open cells, of which no two join the same pair. Throws an `Error`
/// if the map has too little room for them.
[[nodiscard]] Links generate_links(const Grid& grid, Rules rules, const LinkRecipe& recipe);

}  // namespace gridpath
