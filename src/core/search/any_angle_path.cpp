#include "search/any_angle_path.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "search/line_of_sight.hpp"
#include "support/gallop.hpp"

namespace gridpath {
namespace {

/// Calls `visit(cell, share)` for each cell that the segment touches, in order, with the share of
/// the segment that lies in it, until that returns false.
template <class Visit>
void for_each_cell_on(Point from, Point to, Visit visit) {
  const Point unit = sign(to - from);
  const int columns = std::abs(to.x - from.x);
  const int rows = std::abs(to.y - from.y);
  // Distance along the segment is scaled so that it crosses every cell edge at a whole number.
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

/// Sums of the same costs in another order may differ by this factor.
constexpr double rounding = 1 + 1e-12;

/// True if the segment touches no wall and costs at most `detour()`, the cost of what it replaces.
template <class Detour>
bool is_shortcut(const MoveGraph& graph, Point from, Point to, Detour detour) {
  return in_sight(graph.open(), from, to) &&
         (!graph.has_costs() || segment_cost(graph, from, to) <= detour() * rounding);
}

/// Returns a far position in `points` that a clear segment from `from` reaches at no extra cost.
std::size_t far_in_sight(const MoveGraph& graph, PathView points, std::size_t from) {
  const auto is_far = [&](std::size_t place) {
    return is_shortcut(graph, points[from], points[place], [&] {
      return any_angle_cost(graph, points.subspan(from, place - from + 1));
    });
  };
  return (from == 0 || !graph.has_costs()) && is_far(points.size() - 1)
             ? points.size() - 1
             : gallop(from + 1, points.size() - 1, is_far);
}

double cost_via(const MoveGraph& graph, Point before, Point bend, Point after) {
  return segment_cost(graph, before, bend) + segment_cost(graph, bend, after);
}

/// Returns `bend` moved towards `before` or `after`, while both stay in its line of sight and the
/// path gets cheaper. That brings a bend that has overshot a wall's corner up against the corner.
Point tightened(const MoveGraph& graph, Point before, Point bend, Point after) {
  for (int stride = std::max(longer_side(bend - before), longer_side(after - bend)) / 2; stride > 0;
       stride /= 2) {
    for (const Point toward : {before, after}) {
      const int steps = std::max(longer_side(toward - bend), stride + 1);
      const Point shift = (toward - bend) * stride;
      const Point moved = bend + Point{static_cast<int>(std::lround(1.0 * shift.x / steps)),
                                       static_cast<int>(std::lround(1.0 * shift.y / steps))};
      if (in_sight(graph.open(), before, moved) && in_sight(graph.open(), moved, after) &&
          cost_via(graph, before, moved, after) < cost_via(graph, before, bend, after) - 1e-9) {
        bend = moved;
      }
    }
  }
  return bend;
}

/// Shortens the path `bends` in place by dropping or moving its points. Returns how many are left.
std::size_t relax(const MoveGraph& graph, std::span<PackedPoint> bends) {
  std::size_t kept = 1;
  for (std::size_t place = 1; place + 1 < bends.size(); ++place) {
    const Point before = bends[kept - 1];
    const Point after = bends[place + 1];
    if (!is_shortcut(graph, before, after,
                     [&] { return cost_via(graph, before, bends[place], after); })) {
      bends[kept] = pack(tightened(graph, before, bends[place], after));
      ++kept;
    }
  }
  bends[kept] = bends.back();
  return kept + 1;
}

/// Drops from the path `bends` each run of up to three points that one clear segment can replace at
/// no extra cost. Returns how many points are left.
std::size_t drop_needless(const MoveGraph& graph, std::span<PackedPoint> bends) {
  constexpr std::size_t farthest = 4;
  std::size_t kept = 1;
  for (const PackedPoint next : bends.subspan(1)) {
    bends[kept++] = next;
    for (std::size_t back = 2; back < kept && back <= farthest; ++back) {
      const PathView detour = bends.subspan(kept - 1 - back, back + 1);
      if (is_shortcut(graph, detour.front(), next, [&] { return any_angle_cost(graph, detour); })) {
        kept -= back - 1;
        bends[kept - 1] = next;
        back = 1;
      }
    }
  }
  return kept;
}

}  // namespace

std::optional<Point> first_wall_on(const BitMatrix& open, Point from, Point to) {
  std::optional<Point> found;
  for_each_cell_on(from, to, [&](Point cell, double) {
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
  double cost_per_length = 0;
  for_each_cell_on(from, to, [&](Point cell, double share) {
    cost_per_length +=
        share * graph.cell_cost(graph.extent().index_of(cell == from ? first : cell));
    return true;
  });
  return cost_per_length * euclidean_length(offset);
}

double any_angle_cost(const MoveGraph& graph, PathView points) {
  double cost = 0;
  for (std::size_t leg = 1; leg < points.size(); ++leg) {
    cost += segment_cost(graph, points[leg - 1], points[leg]);
  }
  return cost;
}

void smooth_path(const MoveGraph& graph, PathView points, Path& smoothed) {
  PackedPoint* const bends = smoothed.make_room(points.size());
  std::size_t count = 0;
  for (std::size_t place = 0; place < points.size();) {
    const std::size_t next =
        place + 1 < points.size() ? far_in_sight(graph, points, place) : points.size();
    bends[count++] = points[std::exchange(place, next)];
  }
  for (int round = 0; round < 2 && count > 2; ++round) {
    count = relax(graph, {bends, count});
  }
  count = count > 2 ? drop_needless(graph, {bends, count}) : count;
  // Where cells have costs, a point may have been moved onto the next, so duplicates are dropped.
  smoothed.set_size(std::unique(bends, bends + count) - bends);
}

}  // namespace gridpath
