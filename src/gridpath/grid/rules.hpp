#pragma once

#include <array>
#include <cstdint>
#include <string_view>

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

/// Throws an `Error` unless each rule has a value that exists.
void require_valid(Rules rules);

constexpr bool allows_any_angle(Rules rules, bool has_costs) {
  return rules.moves == Moves::eight && rules.corners == Corners::forbid && !has_costs;
}

/// The same as an `Error`.
void require_smoothable(Rules rules, bool has_costs);

}  // namespace gridpath
