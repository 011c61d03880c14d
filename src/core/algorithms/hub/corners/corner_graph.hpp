#pragma once

#include <vector>

#include "algorithms/hub/corners/metric.hpp"
#include "algorithms/jps/corner_list.hpp"
#include "grid/move_graph.hpp"
#include "support/job.hpp"

namespace gridpath::hub {

/// A route from the corner that holds the arc to its head.
struct Arc {
  static constexpr Node direct = ~Node{0};

  Length length;
  Node head;
  /// The corner that a shortcut passes, or `direct`.
  Node middle = direct;
  /// The direct arcs that it stands for.
  std::uint32_t hops = 1;
  /// Moves with which a route of this length can start, from either end. There may be more.
  DirectionSet first_moves;
  DirectionSet first_moves_back;
};

using Arcs = std::vector<Arc>;

/// The simple subgoal graph (Uras, Koenig and Hernández, 2013). Two corners are joined if every
/// route between them that is shortest on open ground is legal and passes no other corner. It
/// keeps all distances between corners.
struct CornerGraph {
  Metric metric;
  std::vector<PackedPoint> points;
  std::vector<Arcs> arcs;
};

[[nodiscard]] CornerGraph join_corners(const MoveGraph& graph, const CornerList& corners,
                                       const Job& job);

}  // namespace gridpath::hub
