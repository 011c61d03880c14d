#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "algorithms/jps/corner_list.hpp"
#include "algorithms/jps/jump.hpp"
#include "algorithms/jps/quadrant.hpp"
#include "grid/move_graph.hpp"
#include "search/index_file.hpp"
#include "support/job.hpp"

namespace gridpath {

// As a table is built, a jump's note holds its corner's number and the quadrants into which a path
// may bend there. The table's owner may put something else in their place.
[[nodiscard]] inline std::uint32_t corner_of(Jump jump) { return jump.note >> 4; }
[[nodiscard]] inline DirectionSet quadrants_of(Jump jump) {
  return {static_cast<std::uint8_t>(jump.note & 15)};
}

/// For every cell and quadrant, the jump points that it reaches by going diagonally and then
/// straight. Each diagonal line has one list, and a cell's jump points are the tail of that list,
/// so finding them is one look-up and a sequential read.
class JumpTable {
 public:
  /// The place of a list for each quadrant.
  using Lists = std::array<std::uint32_t, 4>;

  JumpTable() = default;
  JumpTable(const MoveGraph& graph, const CornerList& corners, const Job& job);
  JumpTable(Extent extent, IndexReader& reader);
  void store(IndexWriter& writer) const;

  /// Each leaves out the jump along its quadrant's left edge, which the list before it has.
  [[nodiscard]] const Lists& lists_of(Point cell) const { return lists_[extent_.index_of(cell)]; }
  /// With those jumps, for a search that does not read all four.
  [[nodiscard]] Lists whole_lists_of(Point cell) const;

  [[nodiscard]] const Jump* list(std::uint32_t place) const { return &jumps_[place]; }
  [[nodiscard]] std::span<Jump> all_jumps() { return {jumps_.data(), jumps_.size()}; }
  [[nodiscard]] bool empty() const { return lists_.size() == 0; }
  [[nodiscard]] std::size_t bytes() const { return lists_.bytes() + jumps_.bytes(); }

 private:
  Extent extent_;
  PageArray<Lists> lists_;
  PageArray<Jump> jumps_;
};

}  // namespace gridpath
