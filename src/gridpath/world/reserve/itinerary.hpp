#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/prices.hpp"

namespace gridpath {

/// A unit's cell at each tick. It rests on the last for ever.
struct Itinerary {
  int begin = 0;
  std::vector<Point> cells;

  [[nodiscard]] int arrival() const { return begin + static_cast<int>(cells.size()) - 1; }
  /// `tick` must not lie before `begin`.
  [[nodiscard]] std::span<const Point> from(int tick) const {
    return std::span(cells).subspan(std::min(tick, arrival()) - begin);
  }
  [[nodiscard]] Point at(int tick) const { return from(tick).front(); }

  /// This one from `now` until the other begins, and then the other.
  [[nodiscard]] Itinerary followed_by(const Itinerary& next, int now) const {
    Itinerary joined{now};
    for (int tick = now; tick < next.begin; ++tick) {
      joined.cells.push_back(at(tick));
    }
    joined.cells.insert(joined.cells.end(), next.cells.begin(), next.cells.end());
    joined.drop_last_waits();
    return joined;
  }

  void drop_last_waits() {
    while (cells.size() > 1 && cells.back() == cells[cells.size() - 2]) {
      cells.pop_back();
    }
  }
};

}  // namespace gridpath
