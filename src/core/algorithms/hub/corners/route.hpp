#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/path.hpp"

namespace gridpath::hub {

/// From one end of a query to where it meets the other: one jump, and then stretches.
struct HalfRoute {
  Point end;
  /// May be the end itself.
  Point jump_point;
  std::vector<std::uint32_t> stretches;
};

/// Writes the turning points along the first half, and then back along the second.
void write_route(const std::uint32_t* stretch_words, const std::array<HalfRoute, 2>& halves,
                 Path& turns);

}  // namespace gridpath::hub
