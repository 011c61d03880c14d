#pragma once

#include <string>
#include <vector>

#include "formats/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

struct RowFault {
  ScenarioRow row;
  std::string reason;
  /// No fault of the file: the cost is right over water, which was read as walls.
  bool is_on_water = false;
};

/// The rows that list a cost which is not the shortest under `rules`, or for which there is no
/// path. A fast search picks the suspects, and the reference search confirms each. `water` is as in
/// `LoadedMap`.
[[nodiscard]] std::vector<RowFault> find_faults(const MapQueries& queries, const Grid& grid,
                                                Rules rules, const Grid& water = {});

/// The number of cells in each connected part of a map.
[[nodiscard]] std::vector<std::size_t> region_sizes(const Grid& grid, Rules rules);

}  // namespace gridpath
