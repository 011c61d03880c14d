#include "gridpath/search/fill_cells.hpp"

namespace gridpath {

void fill_cells(PathView turns, Path& cells) {
  const std::size_t count = count_steps(turns) + 1;
  PackedPoint* out = cells.make_room(count);
  for (std::size_t leg = 1; leg < turns.size(); ++leg) {
    const Point from = turns[leg - 1];
    const Point offset = turns[leg] - from;
    for (int done = 0; done < longer_side(offset); ++done) {
      *out++ = pack(from + (sign(offset) * done));
    }
  }
  *out = turns.back();
  cells.set_size(count);
}

}  // namespace gridpath
