#include "search/segment.hpp"

#include <algorithm>
#include <array>

namespace gridpath {
namespace {

/// Calls `visit(cell, share)` for each cell that the segment touches, in order, with the share of
/// the segment that lies in it, until that returns false.
template <class Visit>
void walk_segment(Point from, Point to, Visit visit) {
  const Point unit = sign(to - from);
  const int columns = std::abs(to.x - from.x);
  const int rows = std::abs(to.y - from.y);
  // Times are counted so that the segment crosses every edge at a whole one.
  const int per_column = 2 * std::max(rows, 1);
  const int per_row = 2 * std::max(columns, 1);
  const int end = per_column * per_row / 2;
  int next_column = columns == 0 ? end : per_column / 2;
  int next_row = rows == 0 ? end : per_row / 2;
  Point at = from;
  for (int entered = 0;;) {
    const int left = std::min({next_column, next_row, end});
    if (!visit(at, static_cast<double>(left - entered) / end) || at == to) {
      return;
    }
    const Point move{next_column == left ? unit.x : 0, next_row == left ? unit.y : 0};
    if (next_column == next_row &&
        !(visit(at + Point{move.x, 0}, 0.0) && visit(at + Point{0, move.y}, 0.0))) {
      return;
    }
    at = at + move;
    next_column += move.x == 0 ? 0 : per_column;
    next_row += move.y == 0 ? 0 : per_row;
    entered = left;
  }
}

}  // namespace

std::optional<Point> first_wall_on(const BitMatrix& open, Point from, Point to) {
  std::optional<Point> found;
  walk_segment(from, to, [&](Point cell, double) {
    if (!open.test(cell)) {
      found = cell;
    }
    return !found;
  });
  return found;
}

double segment_cost(const MoveGraph& graph, Point from, Point to) {
  const Point offset = to - from;
  if (!graph.has_costs()) {
    return euclidean_length(offset);
  }
  if (shorter_side(offset) == 0 || shorter_side(offset) == longer_side(offset)) {
    return graph.cost_of(std::array{pack(from), pack(to)});
  }
  const Point first = graph.is_symmetric() ? from : to;
  double rate = 0;
  walk_segment(from, to, [&](Point cell, double share) {
    rate += share * graph.cell_cost(graph.extent().index_of(cell == from ? first : cell));
    return true;
  });
  return rate * euclidean_length(offset);
}

double any_angle_cost(const MoveGraph& graph, PathView points) {
  double cost = 0;
  for (std::size_t leg = 1; leg < points.size(); ++leg) {
    cost += segment_cost(graph, points[leg - 1], points[leg]);
  }
  return cost;
}

}  // namespace gridpath
