#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/path.hpp"

namespace gridpath::hub::corners {

/// Describes the path from a query's start or goal to the hub at which the two halves meet.
struct HalfPath {
  Point end;
  /// The path goes directly from `end` to this point, which may be `end`, and then along the arcs.
  Point jump_point;
  std::vector<std::uint32_t> arc_paths;
};

/// Writes the turning points along the first half, and then backward along the second.
/// `arc_path_words` is the data of `Tables::arc_paths`.
void write_path(const std::uint32_t* arc_path_words, const std::array<HalfPath, 2>& halves,
                Path& turns);

}  // namespace gridpath::hub::corners
