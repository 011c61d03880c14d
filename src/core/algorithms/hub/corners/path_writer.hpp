#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/path.hpp"

namespace gridpath::hub::corners {

/// A half path leads from one end of a query to the meeting node, by one jump and then along arcs.
struct HalfPath {
  Point end;
  /// The jump point may be the end itself.
  Point jump_point;
  std::vector<std::uint32_t> arc_paths;
};

/// Writes the turning points along the first half, and then backward along the second.
/// `arc_path_words` is the data of `Tables::arc_paths`.
void write_path(const std::uint32_t* arc_path_words, const std::array<HalfPath, 2>& halves,
                Path& turns);

}  // namespace gridpath::hub::corners
