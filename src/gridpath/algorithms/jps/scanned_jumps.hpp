#pragma once

#include "gridpath/algorithms/jps/stop_map.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/search/successor_table.hpp"

namespace gridpath {

/// What jumps with 4 and with 8 moves share: they are found by scanning the map.
class ScannedJumps {
 public:
  ScannedJumps(const MoveGraph& graph, const std::array<StopMap, 4>& stops)
      : graph_(&graph),
        stops_(&stops),
        successors_(&SuccessorTable::canonical(graph.rules().moves)) {}

  [[nodiscard]] DirectionSet first_directions(Point start) const { return graph_->moves(start); }

  [[nodiscard]] DirectionSet directions(Point at, Direction arrival) const {
    return graph_->moves(at) & successors_->after(arrival, graph_->moves(at - step(arrival)));
  }

 protected:
  /// Whether `from` gets to `goal` by a sweep to `bend` and a scan from there.
  [[nodiscard]] bool reaches_by(Point from, DirectionSet directions, Point bend, Point goal) const {
    const Direction first = direction_of((bend == from ? goal : bend) - from);
    if (!directions.has(first)) {
      return false;
    }
    for (Point at = from; at != bend; at = at + step(first)) {
      if (!graph_->moves(at).has(first)) {
        return false;
      }
    }
    if (bend == goal) {
      return true;
    }
    const StopMap& stops = (*stops_)[direction_of(goal - bend)];
    return stops.scan(stops.address_of(bend)).reach() >= longer_side(goal - bend);
  }

  template <class Visit>
  void scan(Point from, Length so_far, Direction direction, Visit& visit) const {
    const StopMap& stops = (*stops_)[direction];
    if (const Stop stop = stops.scan(stops.address_of(from)); stop.is_jump_point) {
      visit(from + (step(direction) * stop.distance), so_far + (straight_length * stop.distance),
            direction);
    }
  }

  /// Walks as far as it can along `Sweep`, and scans to both sides from each cell.
  template <Direction Sweep, Direction Left, Direction Right, class Visit>
  void sweep(Point at, Visit& visit) const {
    CellIndex cell = graph_->extent().index_of(at);
    Length so_far = 0;
    do {
      at = at + step(Sweep);
      cell = graph_->neighbour(cell, Sweep);
      so_far += step_length(Sweep);
      scan(at, so_far, Left, visit);
      scan(at, so_far, Right, visit);
    } while (graph_->moves(cell).has(Sweep));
  }

 private:
  const MoveGraph* graph_;
  const std::array<StopMap, 4>* stops_;
  const SuccessorTable* successors_;
};

/// Sweeps run diagonally, and scans along the diagonal's two straight parts.
class EightWayJumps : public ScannedJumps {
 public:
  using ScannedJumps::ScannedJumps;

  [[nodiscard]] static Length length(Point offset) { return octile_length(offset); }
  [[nodiscard]] static Point bend(Point from, Point to) {
    return from + (sign(to - from) * shorter_side(to - from));
  }
  [[nodiscard]] bool reaches(Point from, DirectionSet directions, Point goal) const {
    return reaches_by(from, directions, bend(from, goal), goal);
  }

  template <class Visit>
  void for_each_jump(Point from, DirectionSet directions, Visit visit) const {
    for (const Direction direction : directions& straight_directions) {
      scan(from, 0, direction, visit);
    }
    if (directions.has(north_east)) {
      sweep<north_east, north, east>(from, visit);
    }
    if (directions.has(south_east)) {
      sweep<south_east, east, south>(from, visit);
    }
    if (directions.has(south_west)) {
      sweep<south_west, south, west>(from, visit);
    }
    if (directions.has(north_west)) {
      sweep<north_west, west, north>(from, visit);
    }
  }
};

/// Sweeps run vertically, and scans to the east and west.
class FourWayJumps : public ScannedJumps {
 public:
  using ScannedJumps::ScannedJumps;

  [[nodiscard]] static Length length(Point offset) { return manhattan_length(offset); }
  [[nodiscard]] static Point bend(Point from, Point to) { return {from.x, to.y}; }
  [[nodiscard]] bool reaches(Point from, DirectionSet directions, Point goal) const {
    return reaches_by(from, directions, bend(from, goal), goal);
  }

  template <class Visit>
  void for_each_jump(Point from, DirectionSet directions, Visit visit) const {
    for (const Direction direction : directions& DirectionSet::of(east, west)) {
      scan(from, 0, direction, visit);
    }
    if (directions.has(north)) {
      sweep<north, west, east>(from, visit);
    }
    if (directions.has(south)) {
      sweep<south, east, west>(from, visit);
    }
  }
};

}  // namespace gridpath
