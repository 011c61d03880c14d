#pragma once

#include <array>

#include "grid/direction.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// For a step in some direction out of a cell with some legal moves: the directions worth trying
/// from the cell that the step enters.
class SuccessorTable {
 public:
  /// Everything but the way back. Right for any search on any map.
  [[nodiscard]] static const SuccessorTable& onward();

  /// Only the steps of canonical paths, which go diagonally before they go straight (with 4
  /// moves: vertically before horizontally). Every cell keeps a shortest path, but this holds only
  /// on a plain map, and for a search that closes each cell at its least cost.
  [[nodiscard]] static const SuccessorTable& canonical(Moves moves);

  [[nodiscard]] DirectionSet after(Direction taken, DirectionSet moves_before) const {
    return sets_[moves_before.bits][taken];
  }

 private:
  using Rule = DirectionSet (*)(Direction taken, DirectionSet moves_before);
  constexpr explicit SuccessorTable(Rule rule);

  std::array<std::array<DirectionSet, 8>, 256> sets_{};
};

}  // namespace gridpath
