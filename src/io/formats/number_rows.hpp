#pragma once

#include <fmt/format.h>

#include <string>

#include "grid/grid.hpp"

namespace gridpath {

/// Appends a map's cells to `text`: 0s and 1s, or if it has costs, the costs with 0 for a wall.
inline void append_number_rows(std::string& text, const Grid& grid, char between_cells,
                               std::string_view between_rows) {
  for_each_point(grid.extent(), [&](Point point) {
    if (point.x > 0) {
      text += between_cells;
    } else if (point.y > 0) {
      text += between_rows;
    }
    if (grid.has_costs()) {
      fmt::format_to(std::back_inserter(text), "{}", grid.is_free(point) ? grid.cost(point) : 0);
    } else {
      text += grid.is_free(point) ? '0' : '1';
    }
  });
}

}  // namespace gridpath
