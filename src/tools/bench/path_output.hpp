#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "grid/path.hpp"

namespace gridpath {

/// The forms in which a user can ask for a path.
enum class PathOutput : std::uint8_t { cells, turns, directions, none };

constexpr auto names_of(PathOutput) {
  return std::to_array<std::string_view>({"cells", "turns", "directions", "none"});
}

/// The form in which the solver writes such a path. Directions are the legs between turns.
[[nodiscard]] constexpr PathForm form_of(PathOutput output) {
  return output == PathOutput::cells ? PathForm::cells : PathForm::turns;
}

}  // namespace gridpath
