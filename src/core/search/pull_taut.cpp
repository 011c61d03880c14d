#include "search/pull_taut.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "search/line_of_sight.hpp"
#include "search/segment.hpp"
#include "support/gallop.hpp"

namespace gridpath {
namespace {

/// Sums of the same costs in another order may differ by this factor.
constexpr double rounding = 1 + 1e-12;

/// Whether the segment is clear and costs no more than `detour()`, which on a plain map it cannot.
template <class Detour>
bool is_shortcut(const MoveGraph& graph, Point from, Point to, Detour detour) {
  return in_sight(graph.open(), from, to) &&
         (!graph.has_costs() || segment_cost(graph, from, to) <= detour() * rounding);
}

/// A place in `points` that lies far ahead of `from`, and to which there is a shortcut.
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

/// Moves a bend back along the leg that leads to it, as far as it still sees the point after. That
/// brings a bend that has overshot a corner up against it.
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

/// Drops the bends that are not needed and tightens the others. Returns the new count.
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

/// Leaves no bend that its neighbours can do without. A bend may also be needed only for the sake
/// of the next few, so it looks back further than that.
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

void pull_taut(const MoveGraph& graph, PathView points, Path& taut) {
  PackedPoint* const bends = taut.make_room(points.size());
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
  // On terrain a bend may have been moved onto its neighbour.
  taut.set_size(std::unique(bends, bends + count) - bends);
}

}  // namespace gridpath
