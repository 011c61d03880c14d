#pragma once

#include <algorithm>
#include <cstdlib>

#include "gridpath/check/step_rules.hpp"
#include "gridpath/grid/point.hpp"

namespace gridpath {

/// Whether the unit fits on every cell that the segment between two centres touches, corners
/// included. A square meets a line if its centre is no farther from it than one of its corners.
inline bool is_clear_segment(const StepRules& rules, Point from, Point to) {
  const Point offset = to - from;
  const bool is_wide = std::abs(offset.x) >= std::abs(offset.y);
  const int length = std::max(longer_side(offset), 1);
  for (int along = 0; along <= longer_side(offset); ++along) {
    for (int aside = -2; aside <= 2; ++aside) {
      const Point cell = Point{offset.x * along / length, offset.y * along / length} +
                         (is_wide ? Point{0, aside} : Point{aside, 0});
      const bool is_between =
          cell.x * (offset.x - cell.x) >= 0 && cell.y * (offset.y - cell.y) >= 0;
      const bool is_touched =
          2 * std::abs((cell.x * offset.y) - (cell.y * offset.x)) <= manhattan(offset);
      if (is_between && is_touched && !rules.fits(from + cell)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace gridpath
