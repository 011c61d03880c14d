#pragma once

#include "algorithms/jps/corner_list.hpp"
#include "algorithms/jps/stop_map.hpp"
#include "grid/move_graph.hpp"

namespace gridpath::hub {

/// What finds the jump points of a query's ends in an index that has no room for their table.
struct Scanner {
  explicit Scanner(const MoveGraph& graph)
      : stops(StopMap::for_all_directions(graph.open())), corners(graph.open()) {}

  [[nodiscard]] std::size_t bytes() const {
    return (2 * (stops[north].bytes() + stops[east].bytes())) + corners.bytes();
  }

  StopMaps stops;
  CornerList corners;
};

}  // namespace gridpath::hub
