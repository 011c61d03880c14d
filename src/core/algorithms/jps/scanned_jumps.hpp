#pragma once

#include <vector>

#include "algorithms/jps/quadrant_scan.hpp"
#include "grid/move_graph.hpp"
#include "search/length.hpp"

namespace gridpath {

/// What jumps with 4 and with 8 moves share: they are found by scanning the map. A node is a cell.
class ScannedJumps {
 public:
  ScannedJumps(const MoveGraph& graph, const StopMaps& stops) : graph_(&graph), stops_(&stops) {}

  [[nodiscard]] std::size_t node_count() const { return graph_->extent().cell_count(); }
  [[nodiscard]] CellIndex node_of(Jump jump) const { return graph_->extent().index_of(jump.at); }
  void prefetch(Jump) const {}

 protected:
  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] const StopMaps& stops() const { return *stops_; }

  /// Whether no wall lies between a point and another in its row or column.
  [[nodiscard]] bool scan_reaches(Point from, Point to) const {
    return stops()[direction_of(to - from)].distance_to_wall(from) > longer_side(to - from);
  }

 private:
  const MoveGraph* graph_;
  const StopMaps* stops_;
};

/// Sweeps run diagonally, and scans along the diagonal's two straight parts.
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

/// Sweeps run vertically, and scans to the east and west. A jump's note is its scan's direction.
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

}  // namespace gridpath
