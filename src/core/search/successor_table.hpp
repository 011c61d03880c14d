#pragma once

#include <array>

#include "grid/direction.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Gives the directions worth trying after a step, from the step's direction and the legal moves of
/// the cell that it left.
class SuccessorTable {
 public:
  /// Returns the table that prunes only the step back, which is right for any search on any map.
  [[nodiscard]] static const SuccessorTable& onward();

  /// Returns the table that keeps only canonical paths, which go diagonally before they go straight
  /// (with 4 moves: vertically before horizontally). Every cell keeps a shortest path, but only on
  /// a plain map, and for a search that closes each cell at its least cost.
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
