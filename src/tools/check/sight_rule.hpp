#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "check/step_rules.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Visits every cell that the segment between two cells' centres touches, even at a corner. A line
/// meets a cell if it is no farther from the centre than a corner is, measured across the line.
template <class Visit>
void for_each_touched(Point from, Point to, Visit visit) {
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
      if (is_between && is_touched) {
        visit(from + cell);
      }
    }
  }
}

inline bool is_clear_segment(const StepRules& rules, Point from, Point to) {
  bool is_clear = true;
  for_each_touched(from, to, [&](Point cell) { is_clear = is_clear && rules.fits(cell); });
  return is_clear;
}

/// Returns the fraction of a slanted segment that lies in the cell's square.
inline double share_in(Point cell, Point from, Point to) {
  double first = 0;
  double last = 1;
  for (const auto part : {&Point::x, &Point::y}) {
    const double one_side = (cell.*part - 0.5 - from.*part) / (to.*part - from.*part);
    const double other_side = (cell.*part + 0.5 - from.*part) / (to.*part - from.*part);
    first = std::max(first, std::min(one_side, other_side));
    last = std::min(last, std::max(one_side, other_side));
  }
  return std::max(0.0, last - first);
}

/// Returns the cost of a wall-free segment. A straight or diagonal one costs as much as its steps.
inline double segment_cost(const StepRules& rules, Point from, Point to) {
  const Point offset = to - from;
  double cost = 0;
  if (offset == sign(offset) * longer_side(offset)) {
    for (Point at = from; at != to; at = at + sign(offset)) {
      cost += rules.cost(at, at + sign(offset));
    }
    return cost;
  }
  for_each_touched(from, to, [&](Point cell) {
    const bool pays_for_last = cell == from && rules.rules().step_cost == StepCost::enter;
    cost += share_in(cell, from, to) * rules.cost_at(pays_for_last ? to : cell);
  });
  return cost * std::hypot(offset.x, offset.y);
}

}  // namespace gridpath
