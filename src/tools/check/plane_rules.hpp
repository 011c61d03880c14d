#pragma once

#include <cstdlib>

#include "grid/point.hpp"

// These are the checker's rules for any-angle paths. Points are in half cells, so cell X,Y is the
// square from 2X,2Y to 2X+2,2Y+2. `fits` tells whether a cell is free, and is false off the map.

namespace gridpath {

/// Returns the cell entered by moving a little along `diagonal` from `point`, given in half cells.
constexpr Point cell_toward(Point point, Point diagonal) {
  return {(point.x + std::min(diagonal.x, 0)) >> 1, (point.y + std::min(diagonal.y, 0)) >> 1};
}

/// True if two walls touch diagonally at the point, and the other two cells are free.
template <class Fits>
bool is_pinch(const Fits& fits, Point point) {
  const auto is_free = [&](int x, int y) { return fits(cell_toward(point, {x, y})); };
  return is_free(1, 1) == is_free(-1, -1) && is_free(1, -1) == is_free(-1, 1) &&
         is_free(1, 1) != is_free(1, -1);
}

/// True if a path may come to the point from the direction `back` and leave toward `ahead`, which
/// it may not do by squeezing between two walls that touch there.
template <class Fits>
bool may_bend(const Fits& fits, Point point, Point back, Point ahead) {
  const int slant = fits(cell_toward(point, {1, 1})) ? 1 : -1;
  const auto is_on_the_right = [&](Point direction) {
    return direction.x + (slant * direction.y) > 0;
  };
  return !is_pinch(fits, point) || is_on_the_right(back) == is_on_the_right(ahead);
}

/// True if a path may join its end `point` from `direction`. It may not squeeze between diagonal
/// walls there to reach the end's own cell, which lies to the south-east.
template <class Fits>
bool may_end(const Fits& fits, Point point, Point direction) {
  return may_bend(fits, point, {1, 1}, direction);
}

/// True if a horizontal or vertical segment always has a free cell on at least one side, and does
/// not squeeze between two walls that touch diagonally.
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

/// True if a slanted segment crosses only free cells, and passes between no two walls that touch.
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

/// Returns the point, in half cells, at which a path to or from the cell ends.
constexpr Point end_in_plane(Point cell, Anchor anchor) {
  const int shift = anchor == Anchor::corner ? 0 : 1;
  return {(2 * cell.x) + shift, (2 * cell.y) + shift};
}

}  // namespace gridpath
