#include "gridpath/search/pull_taut.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "gridpath/search/line_of_sight.hpp"
#include "gridpath/support/gallop.hpp"

namespace gridpath {
namespace {

/// A place in `points` that lies far ahead of `from` and is in its sight.
std::size_t far_in_sight(const BitMatrix& open, PathView points, std::size_t from) {
  return gallop(from + 1, points.size() - 1,
                [&](std::size_t place) { return in_sight(open, points[from], points[place]); });
}

double length_via(Point before, Point bend, Point after) {
  return euclidean_length(bend - before) + euclidean_length(after - bend);
}

/// Moves a bend back along the leg that leads to it, as far as it still sees the point after. That
/// brings a bend that has overshot a corner up against it.
Point tightened(const BitMatrix& open, Point before, Point bend, Point after) {
  for (int stride = std::max(longer_side(bend - before), longer_side(after - bend)) / 2; stride > 0;
       stride /= 2) {
    for (const Point toward : {before, after}) {
      const int steps = std::max(longer_side(toward - bend), stride + 1);
      const Point shift = (toward - bend) * stride;
      const Point moved = bend + Point{static_cast<int>(std::lround(1.0 * shift.x / steps)),
                                       static_cast<int>(std::lround(1.0 * shift.y / steps))};
      if (length_via(before, moved, after) < length_via(before, bend, after) - 1e-9 &&
          in_sight(open, before, moved) && in_sight(open, moved, after)) {
        bend = moved;
      }
    }
  }
  return bend;
}

/// Drops the bends that are not needed and tightens the others. Returns the new count.
std::size_t relax(const BitMatrix& open, std::span<PackedPoint> bends) {
  std::size_t kept = 1;
  for (std::size_t place = 1; place + 1 < bends.size(); ++place) {
    if (!in_sight(open, bends[kept - 1], bends[place + 1])) {
      bends[kept] = pack(tightened(open, bends[kept - 1], bends[place], bends[place + 1]));
      ++kept;
    }
  }
  bends[kept] = bends.back();
  return kept + 1;
}

}  // namespace

void pull_taut(const BitMatrix& open, PathView points, Path& taut) {
  PackedPoint* const bends = taut.make_room(points.size());
  std::size_t count = 0;
  for (std::size_t place = 0; place < points.size();) {
    const std::size_t next =
        place + 1 < points.size() ? far_in_sight(open, points, place) : points.size();
    bends[count++] = points[std::exchange(place, next)];
  }
  for (int round = 0; round < 2 && count > 2; ++round) {
    count = relax(open, {bends, count});
  }
  taut.set_size(count);
}

}  // namespace gridpath
