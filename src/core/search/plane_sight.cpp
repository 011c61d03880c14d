#include "search/plane_sight.hpp"

#include <utility>

#include "grid/plane.hpp"

namespace gridpath {
namespace {

bool is_free_at(const BitMatrix& open, Point cell) { return cell.x >= 0 && open.test(cell); }

/// Whether two walls meet only at the top left corner of this cell.
bool is_pinched(const BitMatrix& open, Point cell) {
  const bool own = open.test(cell);
  return own == is_free_at(open, cell - Point{1, 1}) &&
         own != is_free_at(open, cell - Point{1, 0}) && own != open.test(cell - Point{0, 1});
}

bool may_leave(const BitMatrix& open, Point spot, Point offset) {
  return spot.x % 2 == 1 || (offset.x >= 0 && offset.y >= 0 && open.test(cell_at(spot))) ||
         !is_pinched(open, cell_at(spot));
}

/// Along the edges of cells, from one top left corner to a later one.
bool sees_along_edges(const BitMatrix& open, Point first, Point last) {
  const Point ahead = sign(last - first);
  for (Point cell = first; cell != last; cell = cell + ahead) {
    if ((!open.test(cell) && !is_free_at(open, cell - Point{ahead.y, ahead.x})) ||
        (cell != first && is_pinched(open, cell))) {
      return false;
    }
  }
  return true;
}

/// Row by row, downward. At an edge between rows, x is `numerator / denominator` cells.
bool sees_through_rows(const BitMatrix& open, Point top, Point bottom) {
  const Point offset = bottom - top;
  const auto denominator = static_cast<unsigned>(2 * offset.y);
  unsigned entry = top.x / 2;
  bool enters_at_corner = top.x % 2 == 0;
  for (int y = top.y / 2; 2 * y < bottom.y; ++y) {
    const int depth = std::min((2 * y) + 2, bottom.y) - top.y;
    const auto numerator = static_cast<unsigned>((top.x * offset.y) + (offset.x * depth));
    const unsigned exit = numerator / denominator;
    const bool exits_at_corner = numerator % denominator == 0;
    const unsigned first = entry - (enters_at_corner && offset.x < 0 ? 1 : 0);
    const unsigned last = exit - (exits_at_corner && offset.x > 0 ? 1 : 0);
    if (!all_set(open.row(y), first, last) || (exits_at_corner && depth < offset.y &&
                                               is_pinched(open, {static_cast<int>(exit), y + 1}))) {
      return false;
    }
    entry = exit;
    enters_at_corner = exits_at_corner;
  }
  return true;
}

}  // namespace

bool sees_in_plane(const BitMatrix& open, Point from, Point to) {
  if (std::pair(to.y, to.x) < std::pair(from.y, from.x)) {
    std::swap(from, to);
  }
  if (!may_leave(open, from, to - from) || !may_leave(open, to, from - to)) {
    return false;
  }
  if (from.x % 2 == 0 && (from.x == to.x || from.y == to.y)) {
    return sees_along_edges(open, cell_at(from), cell_at(to));
  }
  return from.y == to.y ? all_set(open.row(from.y / 2), from.x / 2, to.x / 2)
                        : sees_through_rows(open, from, to);
}

}  // namespace gridpath
