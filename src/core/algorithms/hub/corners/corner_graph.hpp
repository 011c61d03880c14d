#pragma once

#include <vector>

#include "algorithms/hub/corners/metric.hpp"
#include "algorithms/jps/corner_list.hpp"
#include "grid/move_graph.hpp"
#include "support/job.hpp"

namespace gridpath::hub::corners {

/// An arc stands for a path from the corner that holds the arc to the corner `head`.
struct Arc {
  static constexpr Node direct = ~Node{0};

  Length length;
  Node head;
  /// This is the corner that a shortcut passes, or `direct` if the arc is no shortcut.
  Node middle = direct;
  /// This counts the arcs of the original graph that the arc replaces: 1 unless it is a shortcut.
  std::uint32_t hops = 1;
  /// These hold moves with which a path of the arc's length can start, from the tail and from the
  /// head. Other moves may start such a path too.
  DirectionSet first_moves;
  DirectionSet first_moves_back;

  /// Returns the arc from the head back to `tail`, which is the corner that holds this arc.
  [[nodiscard]] Arc reversed(Node tail) const {
    return {length, tail, middle, hops, first_moves_back, first_moves};
  }
  void keep_cheaper(const Arc& other) { *this = other.length < length ? other : *this; }
};

using Arcs = std::vector<Arc>;

/// The corner graph is the simple subgoal graph (Uras, Koenig and Hernández, 2013). Two corners are
/// joined if every path between them that is shortest on open ground is legal and passes no other
/// corner. The graph preserves all distances between corners.
struct CornerGraph {
  Metric metric;
  std::vector<PackedPoint> points;
  std::vector<Arcs> arcs;
};

[[nodiscard]] CornerGraph build_corner_graph(const MoveGraph& graph, const CornerList& corners,
                                             const Job& job);

}  // namespace gridpath::hub::corners
