#include "gridpath/grid/extent.hpp"

#include <fmt/format.h>

#include "gridpath/support/error.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
void require_inside(Extent extent, Point point, std::string_view role) {
  if (extent.contains(point)) {
    return;
  }
  const Point swapped{point.y, point.x};
  const std::string hint =
      extent.contains(swapped)
          ? fmt::format("with x and y swapped, {} would fit (x is the column, y the row)",
                        to_string(swapped))
          : fmt::format("x runs from 0 to {} and y from 0 to {}", extent.width - 1,
                        extent.height - 1);
  throw Error(fmt::format("{} {} is outside the {}x{} map; {}", role, to_string(point),
                          extent.width, extent.height, hint));
}

void require_valid(Extent extent) {
  if (!Extent{max_side + 1, max_side + 1}.contains({extent.width, extent.height}) ||
      extent.cell_count() == 0) {
    throw Error(fmt::format("a map has 1 to {} cells a side, not {}x{}", max_side, extent.width,
                            extent.height));
  }
}

int parse_side(std::string_view name, std::string_view text) {
  const int side = parse_number<int>(text).value_or(0);
  if (side < 1 || side > max_side) {
    throw Error(fmt::format("the {} must be a whole number from 1 to {}, not {}", name, max_side,
                            quote(text)));
  }
  return side;
}

void require_inside(Extent extent, Query query) {
  require_inside(extent, query.start, "start");
  require_inside(extent, query.goal, "goal");
}

}  // namespace gridpath
