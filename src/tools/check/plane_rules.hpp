#pragma once

#include <cstdlib>

#include "grid/point.hpp"

// The rules of the plane, stated plainly. Points are in half cells, so cell X,Y is the square from
// 2X,2Y to 2X+2,2Y+2. `fits` tells whether a cell is free, and is false outside the map.

namespace gridpath {

/// The cell that one enters who leaves the point by a diagonal step.
constexpr Point cell_toward(Point point, Point diagonal) {
  return {(point.x + std::min(diagonal.x, 0)) >> 1, (point.y + std::min(diagonal.y, 0)) >> 1};
}

/// Whether two walls meet only here.
template <class Fits>
bool is_pinch(const Fits& fits, Point point) {
  const auto is_free = [&](int x, int y) { return fits(cell_toward(point, {x, y})); };
  return is_free(1, 1) == is_free(-1, -1) && is_free(1, -1) == is_free(-1, 1) &&
         is_free(1, 1) != is_free(1, -1);
}

/// Whether a path that is at a point can go on from the one direction into the other.
template <class Fits>
bool may_bend(const Fits& fits, Point point, Point back, Point ahead) {
  const int slant = fits(cell_toward(point, {1, 1})) ? 1 : -1;
  const auto is_on_the_right = [&](Point way) { return way.x + (slant * way.y) > 0; };
  return !is_pinch(fits, point) || is_on_the_right(back) == is_on_the_right(ahead);
}

/// An end is as if the path had come to it from its own cell.
template <class Fits>
bool may_end(const Fits& fits, Point point, Point way) {
  return may_bend(fits, point, {1, 1}, way);
}

/// Along a row or a column, each half step needs a free cell beside it.
template <class Fits>
bool is_free_straight(const Fits& fits, Point from, Point to) {
  const Point ahead = sign(to - from);
  const Point aside{ahead.y, ahead.x};
  for (Point at = from; at != to; at = at + ahead) {
    if ((!fits(cell_toward(at, ahead + aside)) && !fits(cell_toward(at, ahead - aside))) ||
        (at != from && is_pinch(fits, at))) {
      return false;
    }
  }
  return true;
}

/// At a slant, it goes from cell to cell by whichever edge it meets first.
template <class Fits>
bool is_free_slant(const Fits& fits, Point from, Point to) {
  const Point ahead = sign(to - from);
  const int width = std::abs(to.x - from.x);
  const int height = std::abs(to.y - from.y);
  Point to_edges{2 - (from.x & 1), 2 - (from.y & 1)};
  for (Point cell = cell_toward(from, ahead); fits(cell);) {
    if (to_edges.x >= width && to_edges.y >= height) {
      return true;
    }
    const std::int64_t lead =
        (std::int64_t{to_edges.x} * height) - (std::int64_t{to_edges.y} * width);
    if (lead == 0 && !fits(cell + Point{ahead.x, 0}) && !fits(cell + Point{0, ahead.y})) {
      return false;
    }
    const Point crossed{lead <= 0 ? 1 : 0, lead >= 0 ? 1 : 0};
    cell = cell + Point{crossed.x * ahead.x, crossed.y * ahead.y};
    to_edges = to_edges + (crossed * 2);
  }
  return false;
}

template <class Fits>
bool is_free_segment(const Fits& fits, Point from, Point to) {
  return from.x == to.x || from.y == to.y ? is_free_straight(fits, from, to)
                                          : is_free_slant(fits, from, to);
}

/// Where a path for a cell ends.
constexpr Point end_in_plane(Point cell, Anchor anchor) {
  const int shift = anchor == Anchor::corner ? 0 : 1;
  return {(2 * cell.x) + shift, (2 * cell.y) + shift};
}

}  // namespace gridpath
