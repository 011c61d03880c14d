#pragma once

#include "algorithms/jps/scanned_jumps.hpp"
#include "search/successor_table.hpp"

namespace gridpath {

/// Jumps for 8 moves that may cut corners, as in the first paper on jump point search. A path then
/// bends beside a wall, and not only behind it. A jump's note is the moves that may follow it.
class CuttingJumps : public ScannedJumps {
 public:
  using ScannedJumps::ScannedJumps;

  [[nodiscard]] static Length length(Point offset) { return octile_length(offset); }
  [[nodiscard]] static Point bend(Point from, Point to) { return bend_between(from, to); }

  template <class Visit>
  bool expand_start(Point start, Point goal, Visit visit) const {
    return expand({pack(start), graph().moves(start).bits}, goal, visit);
  }

  template <class Visit>
  bool expand(Jump from, Point goal, Visit visit) const {
    for (const Direction direction : DirectionSet{static_cast<std::uint8_t>(from.note)}) {
      if (is_diagonal(direction) ? sweep(from.at, direction, goal, visit)
                                 : scan(from.at, direction, goal, visit)) {
        return true;
      }
    }
    return false;
  }

 private:
  /// The legal moves that a canonical path may take after it has arrived in `direction`.
  [[nodiscard]] DirectionSet onward(Point at, Direction direction) const {
    return successors_->after(direction, graph().moves(at - step(direction))) & graph().moves(at);
  }

  template <class Visit>
  bool sweep(Point at, Direction diagonal, Point goal, Visit& visit) const {
    const DirectionSet natural =
        DirectionSet::of(diagonal, veer_left(diagonal), veer_right(diagonal));
    for (DirectionSet moves = natural; moves.has(diagonal);) {
      at = at + step(diagonal);
      moves = onward(at, diagonal);
      if (at == goal) {
        return true;
      }
      if (!(moves & ~natural).empty()) {
        visit(Jump{pack(at), moves.bits});
        return false;
      }
      for (const Direction direction : moves& straight_directions) {
        if (scan(at, direction, goal, visit)) {
          return true;
        }
      }
    }
    return false;
  }

  /// The first step is legal. The jump ends one cell before the scan from there stops.
  template <class Visit>
  bool scan(Point from, Direction direction, Point goal, Visit& visit) const {
    const int steps = stops()[direction].scan(from + step(direction)).distance;
    const Point end = from + (step(direction) * steps);
    if (sign(goal - from) == step(direction) && longer_side(goal - from) <= steps) {
      return true;
    }
    if (const DirectionSet moves = onward(end, direction); !moves.empty()) {
      visit(Jump{pack(end), moves.bits});
    }
    return false;
  }

  const SuccessorTable* successors_ = &SuccessorTable::canonical(Moves::eight);
};

}  // namespace gridpath
