#pragma once

#include <vector>

#include "algorithms/jps/quadrant_scan.hpp"
#include "grid/move_graph.hpp"
#include "search/length.hpp"
#include "search/successor_table.hpp"

namespace gridpath {

/// This is the base of the classes that find jumps by scanning the map, with a node for each cell.
class ScannedJumps {
 public:
  ScannedJumps(const MoveGraph& graph, const StopMaps& stops) : graph_(&graph), stops_(&stops) {}

  [[nodiscard]] std::size_t node_count() const { return graph_->extent().cell_count(); }
  [[nodiscard]] CellIndex node_of(Jump jump) const { return graph_->extent().index_of(jump.at); }
  void prefetch(Jump) const {}

 protected:
  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] const StopMaps& stops() const { return *stops_; }

  /// True if no wall lies between two points that share a row or a column.
  [[nodiscard]] bool scan_reaches(Point from, Point to) const {
    return stops()[direction_of(to - from)].distance_to_wall(from) > longer_side(to - from);
  }

 private:
  const MoveGraph* graph_;
  const StopMaps* stops_;
};

/// Finds jumps for 8 moves that cut no corners, by scanning straight from each cell of a diagonal.
class EightWayJumps : public ScannedJumps {
 public:
  EightWayJumps(const MoveGraph& graph, const StopMaps& stops)
      : ScannedJumps(graph, stops), list_(longest_jump_list(graph.extent())) {}

  [[nodiscard]] static Length length(Point offset) { return octile_length(offset); }
  [[nodiscard]] static Point bend(Point from, Point to) { return bend_between(from, to); }

  template <class Visit>
  bool expand_start(Point start, Point goal, Visit visit) {
    return expand_into(start, straight_directions, goal, visit);
  }

  template <class Visit>
  bool expand(Jump from, Point goal, Visit visit) {
    return expand_into(from.at, {static_cast<std::uint8_t>(from.note)}, goal, visit);
  }

 private:
  template <class Visit>
  bool expand_into(Point from, DirectionSet quadrants, Point goal, Visit& visit) {
    for (const Quadrant quadrant : quadrants) {
      const Jump* const last = scan_(stops(), from, quadrant, list_.data());
      if (bends_on_diagonal(from, last->at, quadrant, goal) &&
          scan_reaches(bend(from, goal), goal)) {
        return true;
      }
      for (const Jump* jump = list_.data(); jump != last; ++jump) {
        visit(*jump);
      }
    }
    return false;
  }

  QuadrantScan* scan_ = quadrant_scan();
  std::vector<Jump> list_;
};

/// Finds jumps for 4 moves, by scanning east and west from each cell of a vertical line. A jump's
/// `note` is the direction of the scan that found it.
class FourWayJumps : public ScannedJumps {
 public:
  using ScannedJumps::ScannedJumps;

  [[nodiscard]] static Length length(Point offset) { return manhattan_length(offset); }
  [[nodiscard]] static Point bend(Point from, Point to) { return {from.x, to.y}; }

  template <class Visit>
  bool expand_start(Point start, Point goal, Visit visit) const {
    return scan<east, west>(start, goal, visit) || sweep(start, north, goal, visit) ||
           sweep(start, south, goal, visit);
  }

  template <class Visit>
  bool expand(Jump from, Point goal, Visit visit) const {
    const auto arrival = static_cast<Direction>(from.note);
    const DirectionSet before = graph().moves(from.at - step(arrival));
    return (arrival == east ? scan<east>(from.at, goal, visit)
                            : scan<west>(from.at, goal, visit)) ||
           (!before.has(north) && sweep(from.at, north, goal, visit)) ||
           (!before.has(south) && sweep(from.at, south, goal, visit));
  }

 private:
  template <class Visit>
  bool sweep(Point at, Direction direction, Point goal, Visit& visit) const {
    while (graph().moves(at).has(direction)) {
      at = at + step(direction);
      if (scan<east, west>(at, goal, visit)) {
        return true;
      }
    }
    return false;
  }

  template <Direction... Directions, class Visit>
  bool scan(Point from, Point goal, Visit& visit) const {
    for (const Direction direction : {Directions...}) {
      if (const Stop stop = stops()[direction].scan(from); stop.is_jump_point) {
        visit(Jump{pack(from + (step(direction) * stop.distance)), direction});
      }
    }
    return from.y == goal.y && scan_reaches(from, goal);
  }
};

/// Finds jumps for 8 moves that may cut corners, as in the paper of 2011. A path may then bend
/// beside a wall, and not only behind it. A jump's note holds the moves that may follow the jump.
class CornerCuttingJumps : public ScannedJumps {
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
  /// Returns the legal moves from `at` that jump point search keeps after arriving in `direction`.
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

  /// Calls `visit` with the next jump point from `from` in a straight `direction`, whose first step
  /// must be legal. Returns true instead if the goal lies on the way.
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
