#pragma once

#include "algorithms/jps/odd_steps.hpp"
#include "algorithms/jps/quadrant_scan.hpp"
#include "grid/move_graph.hpp"

namespace gridpath {

/// Finds jumps on a map with a few odd cells, under any rule for moves and corners. A jump takes
/// only steps of the usual cost: a sweep, and then a straight scan. A `Search` is told what is
/// found:
///
///   - `land(at, arrival)`: a jump ends at a jump point or at the goal;
///   - `pass(at, arrival)`: a jump passes a cell from which odd steps branch off. This returns
///     false if the cell has a path as cheap, so that the jump need not go on.
class TerrainJumps {
 public:
  TerrainJumps(const MoveGraph& graph, const OddSteps& steps)
      : extent_(graph.extent()),
        steps_(&steps),
        has_diagonals_(graph.has_diagonals()),
        scans_quadrants_(graph.has_diagonals() && !graph.cuts_corners()),
        list_(longest_jump_list(extent_) + extent_.cell_count()) {}

  void aim_at(Point goal) { goal_ = goal; }

  /// Returns where a jump turns from its sweep into its scan.
  [[nodiscard]] Point bend(Point from, Point to) const {
    return has_diagonals_ ? bend_between(from, to) : Point{from.x, to.y};
  }

  /// Follows the jumps that start with `moves`, which are legal and not odd. Each neighbour of
  /// `from` in a direction of `beaten` must have a path that is cheaper than a usual step from
  /// `from`.
  template <class Search>
  void follow(Point from, DirectionSet moves, DirectionSet beaten, Search& search) {
    DirectionSet scans = moves & ~steps_->sweeps();
    for (const Direction direction : moves & steps_->sweeps()) {
      const DirectionSet beaten_sides = beaten & steps_->scans_from(direction);
      if (suits_vectors(direction, beaten_sides)) {
        scans = scans & ~steps_->natural(direction);
        sweep_quadrant(from, direction, search);
      } else {
        sweep(from, direction, beaten_sides, search);
      }
    }
    for (const Direction direction : scans) {
      scan(from, direction, search);
    }
  }

 private:
  [[nodiscard]] CellIndex index_of(Point at) const { return extent_.index_of(at); }

  /// Enters `at` by a usual step, and returns the moves by which the jump goes on.
  template <class Search>
  DirectionSet enter(Point at, Direction arrival, Search& search) const {
    const CellIndex cell = index_of(at);
    const DirectionSet moves = steps_->canonical(cell, arrival);
    if (at == goal_ || !(moves & ~steps_->natural(arrival)).empty()) {
      search.land(at, arrival);
      return {};
    }
    const bool goes_on = steps_->odd_onward(cell, arrival).empty() || search.pass(at, arrival);
    return goes_on ? moves & ~steps_->odd_moves(cell) : DirectionSet();
  }

  /// Sweeps a cell at a time. A cheaper path to the cell beside a sweep can run along with it, and
  /// beats every scan to that side until something is in its way. This saves most scans from a
  /// road.
  template <class Search>
  void sweep(Point at, Direction direction, DirectionSet beaten, Search& search) {
    for (DirectionSet moves = DirectionSet::of(direction); moves.has(direction);) {
      if (has_diagonals_ && beaten == steps_->scans_from(direction)) {
        at = cross_open_ground(at, direction);
      }
      beaten = still_beaten(at, direction, beaten);
      at = at + step(direction);
      moves = enter(at, direction, search);
      if (suits_vectors(direction, beaten) && moves.has(direction)) {
        sweep_quadrant(at, direction, search);
        return;
      }
      for (const Direction side : moves & ~steps_->sweeps() & ~beaten) {
        scan(at, side, search);
      }
    }
  }

  /// Vector code scans to both sides of a sweep sooner than other code scans to one.
  [[nodiscard]] bool suits_vectors(Direction sweep, DirectionSet beaten) const {
    return scans_quadrants_ && beaten != steps_->scans_from(sweep);
  }

  /// Goes from `at` until the next cell is the goal, or has a wall or an odd cell as a neighbour.
  [[nodiscard]] Point cross_open_ground(Point at, Direction direction) const {
    const Point stride = step(direction);
    Point next = at + stride;
    while (next != goal_ && steps_->is_uniform(next) &&
           steps_->moves(index_of(next)) == all_directions) {
      next = next + stride;
    }
    return next - stride;
  }

  /// Returns those of `sides` whose neighbour of `at` has a step in `direction` that is not dear.
  [[nodiscard]] DirectionSet still_beaten(Point at, Direction direction, DirectionSet sides) const {
    DirectionSet beaten;
    for (const Direction side : sides) {
      const CellIndex beside = index_of(at + step(side));
      if (steps_->moves_not_dear(beside).has(direction)) {
        beaten.add(side);
      }
    }
    return beaten;
  }

  [[nodiscard]] Stop next_stop(Point from, Direction direction) const {
    const MarkedStops& stops = steps_->stops();
    return stops.ends[direction].scan_marked(from, stops.marks[direction]);
  }

  template <class Search>
  void scan(Point at, Direction direction, Search& search) const {
    do {
      const Stop stop = next_stop(at, direction);
      const int to_goal = longer_side(goal_ - at);
      if (at + (step(direction) * to_goal) == goal_ && to_goal < stop.distance) {
        search.land(goal_, direction);
        return;
      }
      if (!stop.is_jump_point) {
        return;
      }
      at = at + (step(direction) * stop.distance);
    } while (enter(at, direction, search).has(direction));
  }

  /// Sweeps in vector code, and also scans from the first cell, whose `diagonal` is a usual step.
  template <class Search>
  void sweep_quadrant(Point at, Direction diagonal, Search& search) {
    DirectionSet moves;
    do {
      at = scan_quadrant(at, veer_left(diagonal), search);
      if (!steps_->moves(index_of(at)).has(diagonal)) {
        return;
      }
      at = at + step(diagonal);
      moves = enter(at, diagonal, search);
    } while (moves.has(diagonal));
    for (const Direction side : moves) {
      scan(at, side, search);
    }
  }

  /// Scans from each cell of a diagonal for as long as it needs no `enter`, and returns the last
  /// cell.
  template <class Search>
  Point scan_quadrant(Point from, Quadrant quadrant, Search& search) {
    const Jump* const last = scan_(steps_->stops(), from, quadrant, list_.data());
    if (bends_on_diagonal(from, last->at, quadrant, goal_)) {
      const Point turn = bend_between(from, goal_);
      const Direction arrival = direction_of(goal_ - (turn == goal_ ? from : turn));
      if (turn == goal_ ||
          steps_->stops().ends[arrival].distance_to_wall(turn) > longer_side(goal_ - turn)) {
        search.land(goal_, arrival);
      }
    }
    for (const Jump* jump = list_.data(); jump != last; ++jump) {
      const auto arrival = static_cast<Direction>(jump->note % passing);
      if (jump->note < passing) {
        search.land(jump->at, arrival);
      } else {
        search.pass(jump->at, arrival);
      }
    }
    return last->at;
  }

  Extent extent_;
  const OddSteps* steps_;
  bool has_diagonals_;
  bool scans_quadrants_;
  MarkedQuadrantScan* scan_ = marked_quadrant_scan();
  /// A quadrant scan may pass a mark on every cell. Only the part that is used takes up memory.
  PageArray<Jump> list_;
  Point goal_;
};

}  // namespace gridpath
