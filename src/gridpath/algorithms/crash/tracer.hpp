#pragma once

#include <vector>

#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"

namespace gridpath {

/// Walks a line of cells, and follows the wall of each obstacle on it with one hand.
///
/// Its state at a wall is a cell and the side of it that the hand touches. Each state has one
/// successor and one predecessor, so the tracer always comes back to the state in which it hit. If
/// the goal can be reached, the line crosses that contour again, and the tracer meets it there.
class Tracer {
 public:
  /// `to_hand` is the right turns from the heading to the wall: 1 for the right hand, 3 for the
  /// left.
  void start(const MoveGraph& graph, Query query, int to_hand);

  /// Takes a step, or turns on the spot.
  Status advance();

  [[nodiscard]] PathView trail() const { return trail_; }

 private:
  /// The line has a cell at each Manhattan distance, so no wall can slip through it diagonally.
  [[nodiscard]] Point on_line(int distance) const;
  [[nodiscard]] bool is_open(Point cell) const {
    return graph_->extent().contains(cell) && graph_->open().test(cell);
  }

  void walk_line();
  void follow_wall();
  void move_to(Point cell);

  const MoveGraph* graph_ = nullptr;
  Query query_;
  int to_hand_ = 1;
  Point at_;
  /// How far along the line it has come. While it follows a wall, this is where it hit.
  int progress_ = 0;
  bool is_following_ = false;
  Direction wall_ = north;
  Direction wall_when_hit_ = north;
  std::vector<PackedPoint> trail_;
};

}  // namespace gridpath
