#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/doors.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/worker.hpp"

namespace gridpath {

/// What a unit asks of a route through doors that may be closed.
struct RouteWish {
  /// Holds every cell at which the route may end, and `accepts` picks among them.
  Area ends;
  std::function<bool(Point)> accepts;
  /// The unit may not overlap this on the way.
  Area shunned;
  /// Otherwise a closed door is taken only where there is no other way.
  bool will_wait = false;
};

/// A* over every cell that has ever been open. A closed door costs as many waits as it has been
/// closed, for want of a better guess. Returns no cells if there is no route.
Task<std::vector<Point>> find_route(const Situation& situation, const Doors& doors,
                                    std::size_t unit, RouteWish wish, Worker& worker);

}  // namespace gridpath
