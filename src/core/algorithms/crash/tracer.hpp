#pragma once

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/point.hpp"
#include "search/loop_cutter.hpp"

namespace gridpath {

/// The right turns from the heading to the wall.
inline constexpr int to_right_hand = 1;
inline constexpr int to_left_hand = 3;

/// Walks a line of cells, and follows the wall of each obstacle on it with one hand.
///
/// Its state at a wall is a cell and the side of it that the hand touches. Each state has one
/// successor and one predecessor, so the tracer always comes back to the state in which it hit. If
/// the goal can be reached, the line crosses that contour again, and the tracer meets it there.
class Tracer {
 public:
  /// `cutter`, unless it is null, is told of each cell.
  Tracer(const MoveGraph& graph, Query query, int to_hand, LoopCutter* cutter = nullptr);

  /// Takes a step, or turns on the spot.
  Status advance();

  /// Walks the whole way again, for a cutter that has not heard it.
  void retrace(LoopCutter& cutter) const;

  [[nodiscard]] Query query() const { return query_; }

 private:
  /// The line has a cell at each Manhattan distance, so no wall can slip through it diagonally.
  [[nodiscard]] Point on_line(int distance) const;
  [[nodiscard]] bool is_open(Point cell) const {
    return graph_->extent().contains(cell) && graph_->open().test(cell);
  }

  void walk_line();
  void follow_wall();
  void move_to(Point cell);

  const MoveGraph* graph_;
  LoopCutter* cutter_;
  Query query_;
  int to_hand_;
  Point at_;
  /// How far along the line it has come. While it follows a wall, this is where it hit.
  int progress_ = 0;
  bool is_following_ = false;
  Direction wall_ = north;
  Direction wall_when_hit_ = north;
};

}  // namespace gridpath
