#include "search/line_of_sight.hpp"

#include <cstdlib>
#include <utility>

#include "grid/path.hpp"

namespace gridpath {
namespace {

/// A segment with at least this many rows for each column is quicker to read by columns.
constexpr int steep_slope = 4;

/// True if `is_open(y, first, last)` holds in each row y, for the columns that the segment touches.
template <class IsOpen>
bool is_open_in_each_row(Point from, Point to, IsOpen is_open) {
  if (from.x > to.x) {
    std::swap(from, to);
  }
  const int rows = std::abs(to.y - from.y);
  const int down = sign(to - from).y;
  const int run = to.x - from.x;
  int first = from.x;
  if (rows > 0) {
    // The segment leaves each row in column `last`, `rest` / `whole` of the way across that cell.
    const int whole = 2 * rows;
    int last = from.x + ((run + rows) / whole);
    int rest = (run + rows) % whole;
    const std::div_t per_row = std::div(2 * run, whole);
    for (int y = from.y; y != to.y; y += down) {
      if (!is_open(y, first, last)) {
        return false;
      }
      first = last - static_cast<int>(rest == 0);  // A corner belongs to both columns.
      rest += per_row.rem;
      last += per_row.quot + static_cast<int>(rest >= whole);
      rest -= rest >= whole ? whole : 0;
    }
  }
  return is_open(to.y, first, to.x);
}

bool is_free_at(const BitMatrix& open, Point cell) { return cell.x >= 0 && open.test(cell); }

/// True if two walls touch only at the top left corner of this cell.
bool is_pinched(const BitMatrix& open, Point cell) {
  const bool own = open.test(cell);
  return own == is_free_at(open, cell - Point{1, 1}) &&
         own != is_free_at(open, cell - Point{1, 0}) && own != open.test(cell - Point{0, 1});
}

bool may_leave(const BitMatrix& open, Point end, Point offset) {
  return end.x % 2 == 1 || (offset.x >= 0 && offset.y >= 0 && open.test(cell_at(end))) ||
         !is_pinched(open, cell_at(end));
}

/// True if the grid line between two cells' top left corners never passes between two walls.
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

/// True if no wall blocks the segment, whose ends have doubled coordinates. It is checked row by
/// row, downward, and leaves each row at x = `numerator / denominator` cells.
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

bool in_sight(const BitMatrix& open, Point from, Point to) {
  return open.extent().contains(from) && open.extent().contains(to) &&
         is_open_in_each_row(from, to, [&](int y, int first, int last) {
           return all_set(open.row(y), first, last);
         });
}

bool SightLines::is_clear(Point from, Point to) {
  const int rows = std::abs(to.y - from.y) + 1;
  const int columns = std::abs(to.x - from.x) + 1;
  if (rows < steep_slope * columns) {
    reads_ += rows;
    return in_sight(*open_, from, to);
  }
  reads_ += columns;
  return is_open_in_each_row({from.y, from.x}, {to.y, to.x}, [this](int x, int top, int bottom) {
    return is_column_open(x, top, bottom);
  });
}

bool SightLines::is_column_open(int x, int top, int bottom) {
  Stretch& known = stretches_[x];
  if (known.query != query_ || top > known.bottom + 1 || bottom < known.top - 1) {
    known = {query_, top, top - 1};
  }
  for (; known.top > top && open_->test({x, known.top - 1}); --known.top) {
    ++reads_;
  }
  for (; known.bottom < bottom && open_->test({x, known.bottom + 1}); ++known.bottom) {
    ++reads_;
  }
  return known.top <= top && bottom <= known.bottom;
}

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
