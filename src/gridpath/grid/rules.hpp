#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridpath {

enum class Moves : std::uint8_t { four, eight };

constexpr auto names_of(Moves) { return std::to_array<std::string_view>({"4", "8"}); }

[[nodiscard]] constexpr int count_of(Moves moves) { return moves == Moves::four ? 4 : 8; }

/// How many of the two cells beside a diagonal step may be walls: none, one or both.
enum class Corners : std::uint8_t { forbid, one, allow };

constexpr auto names_of(Corners) {
  return std::to_array<std::string_view>({"forbid", "one", "allow"});
}

/// How a unit may move. The defaults are those of the Moving AI benchmarks.
struct Rules {
  Moves moves = Moves::eight;
  Corners corners = Corners::forbid;
  /// The unit is a square of this side, placed by its top left cell.
  int unit_size = 1;

  friend constexpr bool operator==(Rules, Rules) = default;
};

constexpr bool allows_any_angle(Rules rules, bool has_costs) {
  return rules.moves == Moves::eight && rules.corners == Corners::forbid && !has_costs;
}

}  // namespace gridpath
