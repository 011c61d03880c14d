#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "algorithms/jps/corner_list.hpp"
#include "algorithms/jps/jump.hpp"
#include "grid/move_graph.hpp"
#include "search/index_file.hpp"
#include "support/job.hpp"

namespace gridpath {

// In a newly built table, a jump's note holds its corner's number and the quadrants into which a
// path may bend there. The table's owner may overwrite the notes.
[[nodiscard]] inline std::uint32_t corner_of(Jump jump) { return jump.note >> 4; }
[[nodiscard]] inline DirectionSet quadrants_of(Jump jump) {
  return {static_cast<std::uint8_t>(jump.note & 15)};
}

/// Stores, for every cell and quadrant, the jump points that the cell reaches by going diagonally
/// and then straight. Each diagonal line has one list, and a cell's jump points are a tail of that
/// list, so finding them takes one look-up and a sequential read.
class JumpTable {
 public:
  /// Holds, for each quadrant, the index in the table at which one cell's list of jumps begins.
  using Lists = std::array<std::uint32_t, 4>;

  JumpTable() = default;
  JumpTable(const MoveGraph& graph, const CornerList& corners, const Job& job);
  JumpTable(Extent extent, IndexReader& reader);
  void store(IndexWriter& writer) const;

  /// Returns where the cell's jumps begin for each quadrant. Each list omits the straight jump
  /// along its quadrant's anticlockwise edge, since the neighbouring quadrant's list has it.
  [[nodiscard]] const Lists& lists_of(Point cell) const { return lists_[extent_.index_of(cell)]; }
  /// Like `lists_of`, but each list has the jumps along both its edges, so it can be read alone.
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
