#pragma once

#include "grid/direction.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// Writes the turning points of a path of single steps, given for each of its cells the direction
/// in which the search arrived there.
template <class Arrival>
void trace_back(Query query, Arrival arrival_at, Path& turns) {
  Point heading;
  for (Point at = query.goal; at != query.start; at = at - heading) {
    if (const Point next = step(arrival_at(at)); next != heading) {
      turns.push_back(at);
      heading = next;
    }
  }
  turns.push_back(query.start);
  turns.reverse();
}

}  // namespace gridpath
