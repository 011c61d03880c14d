#pragma once

#include <array>

#include "algorithms/jps/odd_cells.hpp"
#include "algorithms/jps/stop_map.hpp"
#include "grid/move_graph.hpp"
#include "search/successor_table.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Holds the odd steps of a map, which enter an odd cell or do not have the usual cost for their
/// length, and the cells at which scans stop. It is not filled in until the odd cells are few, so
/// a map that always has many does not pay for it.
class OddSteps {
 public:
  /// Both arguments must outlive this object.
  OddSteps(const MoveGraph& graph, const OddCells& odd_cells);

  /// Follows a change of the graph and of its odd cells within `changed`.
  void update(Area changed);

  /// Returns the legal moves. Unlike the graph's, they are stored beside the odd ones.
  [[nodiscard]] DirectionSet moves(CellIndex cell) const {
    return moves_[cell].odd | moves_[cell].not_dear;
  }
  void prefetch(CellIndex cell) const { gridpath::prefetch(&moves_[cell]); }
  [[nodiscard]] DirectionSet odd_moves(CellIndex cell) const { return moves_[cell].odd; }
  /// Returns the legal moves that cost no more than usual, and enter no cell that does.
  [[nodiscard]] DirectionSet moves_not_dear(CellIndex cell) const { return moves_[cell].not_dear; }
  [[nodiscard]] bool is_odd_arrival(CellIndex cell, Direction arrival) const {
    return odd_moves(graph_->neighbour(cell, opposite(arrival))).has(arrival);
  }

  /// Returns the directions of sweeps, which are the diagonals, or with 4 moves north and south.
  [[nodiscard]] DirectionSet sweeps() const { return sweeps_; }
  /// Returns the directions of the two straight scans that branch off a sweep.
  [[nodiscard]] DirectionSet scans_from(Direction sweep) const { return natural(sweep) & ~sweeps_; }
  /// Returns the directions in which a path goes on after `arrival` if nothing forces another.
  [[nodiscard]] DirectionSet natural(Direction arrival) const {
    return successors_->after(arrival, all_directions);
  }
  /// Returns the moves that a canonical path may take after it has entered `cell` by a usual step.
  /// A dear step forces neighbours as a wall does.
  [[nodiscard]] DirectionSet canonical(CellIndex cell, Direction arrival) const {
    const DirectionSet before = moves_not_dear(graph_->neighbour(cell, opposite(arrival)));
    return successors_->after(arrival, before) & moves(cell);
  }
  /// Returns the odd moves that a shortest path may take after a usual step, if none is forced.
  [[nodiscard]] DirectionSet odd_onward(CellIndex cell, Direction arrival) const {
    return odd_moves(cell) & worth_trying_[arrival];
  }

  [[nodiscard]] bool is_uniform(Point at) const { return odd_cells_->uniform().test(at); }

  [[nodiscard]] const MarkedStops& stops() const { return stops_; }

  [[nodiscard]] std::size_t bytes() const { return moves_.bytes() + (3 * bytes_of(stops_.ends)); }

 private:
  struct Moves {
    DirectionSet odd;
    DirectionSet not_dear;
  };

  void read_whole_map();
  void find_moves(Point at);
  void mark_stops(Point at);

  const MoveGraph* graph_;
  const OddCells* odd_cells_;
  const SuccessorTable* successors_;
  DirectionSet sweeps_;
  /// After a usual step in each direction, these moves are worth trying if they are odd. The cell
  /// before has a better way to the other neighbours.
  std::array<DirectionSet, 8> worth_trying_;
  PageArray<Moves> moves_;
  MarkedStops stops_;
  bool is_filled_ = false;
};

}  // namespace gridpath
