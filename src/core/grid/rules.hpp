#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "grid/rule_table.hpp"
#include "gridpath/basics.hpp"

namespace gridpath {

constexpr auto names_of(Moves) { return std::to_array<std::string_view>({"4", "8"}); }

[[nodiscard]] constexpr int count_of(Moves moves) { return moves == Moves::four ? 4 : 8; }

constexpr auto names_of(Corners) {
  return std::to_array<std::string_view>({"forbid", "one", "allow"});
}

constexpr auto names_of(StepCost) {
  return std::to_array<std::string_view>({"enter", "mean", "touched"});
}

constexpr auto names_of(UnitPays) { return std::to_array<std::string_view>({"corner", "max"}); }

constexpr auto names_of(Anchor) { return std::to_array<std::string_view>({"centre", "corner"}); }

inline constexpr double max_wall_distance = 256;
inline constexpr double max_turn_cost = 1e6;

constexpr bool has_diagonal_cost(Rules rules) {
  return rules.moves == Moves::eight && rules.diagonal_cost != Rules{}.diagonal_cost;
}

/// No cell is nearer than 1 to a wall.
constexpr bool has_clearance(Rules rules) {
  return rules.clearance.distance > 1 && rules.clearance.cost > 0;
}

/// Whether even a map without costs must be searched as one that has them.
constexpr bool adds_costs(Rules rules) {
  return has_diagonal_cost(rules) || has_clearance(rules) || rules.turn_cost > 0;
}

/// Whether the radius closes any cell. No centre is nearer than half a cell to a wall's edge.
constexpr bool has_radius(Rules rules) { return rules.radius > 0.5; }

/// How many columns and rows away a wall can change a cell.
constexpr int margin_width(Rules rules) {
  const int whole_cells = static_cast<int>(rules.radius);
  return std::max(rules.radius - whole_cells > 0.5 ? whole_cells + 1 : whole_cells,
                  has_clearance(rules) ? static_cast<int>(rules.clearance.distance) : 0);
}

constexpr bool allows_any_angle(Rules rules) {
  return rules.moves == Moves::eight && rules.corners == Corners::forbid &&
         !has_diagonal_cost(rules) && rules.turn_cost == 0;
}

/// The same as an `Error`.
void require_smoothable(Rules rules);

}  // namespace gridpath
