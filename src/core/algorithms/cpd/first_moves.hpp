#pragma once

#include <cstdint>
#include <cstdlib>

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Returns the move that a unit would try first toward a cell at `offset`: straight at the cell, or
/// else along the longer axis, or else along the shorter. The last of these need not be legal.
inline Direction obvious_move(DirectionSet legal, Point offset) {
  const Direction direct = direction_of(offset);
  if (legal.has(direct)) {
    return direct;
  }
  const Direction across = offset.x < 0 ? west : east;
  const Direction down = offset.y < 0 ? north : south;
  const bool is_wide = std::abs(offset.x) > std::abs(offset.y);
  const Direction longer = is_wide ? across : down;
  const Direction shorter = is_wide ? down : across;
  return legal.has(longer) ? longer : shorter;
}

/// Holds a first move of a shortest path from every open cell to every cell that it can reach.
///
/// Cells are numbered in depth-first order, so that targets with adjacent numbers, or ranks, mostly
/// share a move. Each cell has a row of moves, run-length encoded over the targets' ranks. A move
/// is a direction or `obvious`, which means `obvious_move` and covers whole open areas.
struct FirstMoves {
  /// A run of targets is stored as its first target's number, shifted by this, plus their move.
  static constexpr unsigned symbol_bits = 4;
  static constexpr unsigned obvious = 8;

  /// This holds each open cell's number in depth-first order, by the cell's index in the map.
  PageArray<std::uint32_t> ranks;
  /// This holds where each cell's moves begin in `runs`, in depth-first order, and then their end.
  PageArray<std::uint64_t> rows;
  PageArray<std::uint32_t> runs;

  [[nodiscard]] unsigned symbol(CellIndex from, std::uint32_t target_rank) const {
    const std::uint32_t key = (target_rank << symbol_bits) | 15;
    const std::uint32_t* run = &runs[rows[ranks[from]]];
    for (std::size_t count = rows[ranks[from] + 1] - rows[ranks[from]]; count > 1;
         count -= count / 2) {
      run += (count / 2) & -static_cast<std::size_t>(run[count / 2] <= key);
    }
    return *run & 15;
  }
};

FirstMoves find_first_moves(const MoveGraph& graph, const Job& job);

}  // namespace gridpath
