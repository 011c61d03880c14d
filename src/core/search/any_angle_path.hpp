#pragma once

// An any-angle path is a list of cells whose centres are joined by straight segments.

#include <optional>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Returns the first cell that the segment touches, if only at a corner, and on which the unit
/// cannot stand. Of two cells that it touches at once, the one to the left or right comes first.
[[nodiscard]] std::optional<Point> first_wall_on(const BitMatrix& open, Point from, Point to);

/// Returns the cost of a clear segment: the sum of each cell's cost times the length in that cell.
/// Under `StepCost::enter` the first cell counts with the last one's cost, so that a straight or
/// diagonal segment costs what its steps do.
[[nodiscard]] double segment_cost(const MoveGraph& graph, Point from, Point to);

[[nodiscard]] double any_angle_cost(const MoveGraph& graph, PathView points);

/// Replaces `smoothed` with an any-angle path that has the ends of `points` and costs no more. Each
/// of `points` must have a line of sight to the next. `points` may be a view of `smoothed`.
void smooth_path(const MoveGraph& graph, PathView points, Path& smoothed);

}  // namespace gridpath
