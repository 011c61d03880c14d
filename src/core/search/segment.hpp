#pragma once

#include <optional>

#include "grid/move_graph.hpp"

// Straight lines between the centres of two cells of a map.

namespace gridpath {

/// The first cell that the segment touches, if only at a corner, and on which the unit cannot
/// stand. Of two that it touches at once, the one to the left or right comes first.
[[nodiscard]] std::optional<Point> first_wall_on(const BitMatrix& open, Point from, Point to);

/// Of a clear segment: each cell's cost times its length in that cell. Under `StepCost::enter` the
/// first cell is priced as the last, so that a straight or diagonal one costs what its steps do.
[[nodiscard]] double segment_cost(const MoveGraph& graph, Point from, Point to);

[[nodiscard]] double any_angle_cost(const MoveGraph& graph, PathView points);

}  // namespace gridpath
