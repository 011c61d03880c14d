#include "grid/extent.hpp"

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

void require_inside(Extent extent, Point point, std::string_view role) {
  if (extent.contains(point)) {
    return;
  }
  const Point swapped{point.y, point.x};
  const std::string hint =
      extent.contains(swapped)
          ? concat("with x and y swapped, ", to_string(swapped),
                   " would fit (x is the column, y the row)")
          : concat("x runs from 0 to ", extent.width - 1, " and y from 0 to ", extent.height - 1);
  throw Error(concat(role, " ", to_string(point), " is outside the ", extent.width, "x",
                     extent.height, " map; ", hint),
              ErrorKind::outside_map);
}

void require_inside(Extent extent, Query query) {
  require_inside(extent, query.start, "start");
  require_inside(extent, query.goal, "goal");
}

void require_valid(Extent extent) {
  if (!Extent{max_side + 1, max_side + 1}.contains({extent.width, extent.height}) ||
      extent.cell_count() == 0) {
    throw Error(concat("a map has 1 to ", max_side, " cells a side, not ", extent.width, "x",
                       extent.height));
  }
}

void require_cells(Extent extent, std::size_t count) {
  require_valid(extent);
  if (count != extent.cell_count()) {
    throw Error(concat("a ", extent.width, "x", extent.height, " grid needs ", extent.cell_count(),
                       " costs or classes, not ", count));
  }
}

int parse_side(std::string_view name, std::string_view text) {
  const int side = read_number<int>(text).value_or(0);
  if (side < 1 || side > max_side) {
    throw Error(concat("the ", name, " must be a whole number from 1 to ", max_side, ", not ",
                       quote(text)));
  }
  return side;
}

}  // namespace gridpath
