#include "gridpath/search/line_of_sight.hpp"

#include <cstdlib>
#include <utility>

namespace gridpath {

bool in_sight(const BitMatrix& open, Point from, Point to) {
  if (!open.extent().contains(from) || !open.extent().contains(to)) {
    return false;
  }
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
      if (!all_set(open.row(y), first, last)) {
        return false;
      }
      first = last - static_cast<int>(rest == 0);  // Through a corner it touches both columns.
      rest += per_row.rem;
      last += per_row.quot + static_cast<int>(rest >= whole);
      rest -= rest >= whole ? whole : 0;
    }
  }
  return all_set(open.row(to.y), first, to.x);
}

}  // namespace gridpath
