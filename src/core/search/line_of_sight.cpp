#include "search/line_of_sight.hpp"

#include <cstdlib>
#include <utility>

namespace gridpath {
namespace {

/// From this many rows a column on, reading by columns is quicker.
constexpr int steep_slope = 4;

/// Whether `is_open(y, first, last)` holds for the columns that the segment touches in each row.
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
    // The segment leaves each row in column `last`, `rest` / `whole` of the way across it.
    const int whole = 2 * rows;
    int last = from.x + ((run + rows) / whole);
    int rest = (run + rows) % whole;
    const std::div_t per_row = std::div(2 * run, whole);
    for (int y = from.y; y != to.y; y += down) {
      if (!is_open(y, first, last)) {
        return false;
      }
      first = last - static_cast<int>(rest == 0);  // Through a corner it touches both columns.
      rest += per_row.rem;
      last += per_row.quot + static_cast<int>(rest >= whole);
      rest -= rest >= whole ? whole : 0;
    }
  }
  return is_open(to.y, first, to.x);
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

}  // namespace gridpath
