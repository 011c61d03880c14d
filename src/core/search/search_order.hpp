#pragma once

#include <cstdint>
#include <memory>
#include <numbers>

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/rules.hpp"
#include "search/heap_queue.hpp"
#include "search/heuristic.hpp"
#include "search/lane_queue.hpp"
#include "search/length.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Says which of the nodes with the least key leaves first: the newest (`deep`), the one with the
/// least g (`shallow`), or the oldest (`fifo`).
enum class Ties : std::uint8_t { deep, shallow, fifo };

constexpr auto names_of(Ties) {
  return std::to_array<std::string_view>({"deep", "shallow", "fifo"});
}

/// Gives the order in which nodes leave the open list: by g + weight * h, or by h alone.
struct SearchOrder {
  Heuristic heuristic = Heuristic::zero;
  double weight = 1;
  bool ignore_cost = false;
  Ties ties = Ties::deep;

  /// True if every node is closed at its least cost, so that none can improve afterwards.
  [[nodiscard]] bool is_exact(Moves moves) const {
    return !ignore_cost && weight == 1 && !overestimates(heuristic, moves);
  }
};

/// Gives step costs and heuristics in fixed point, for maps whose free cells all cost 1.
struct PlainCosts {
  using Cost = Length;

  static Cost of_step(const MoveGraph&, CellIndex, Direction direction) {
    return step_length(direction);
  }
  static double to_double(Cost cost) { return in_steps(cost); }

  /// Returns the heuristic times `order.weight`, rounded down so that paths keep to that bound.
  static HeuristicFunction<Cost> heuristic_for(const MoveGraph&, SearchOrder order) {
    return {order.heuristic, static_cast<Cost>(order.weight * straight_length),
            static_cast<Cost>(order.weight * diagonal_length)};
  }
};

/// Gives a search its costs as doubles, since terrain costs span seven orders of magnitude.
struct TerrainCosts {
  using Cost = double;

  static Cost of_step(const MoveGraph& graph, CellIndex from, Direction direction) {
    return graph.step_cost(from, direction);
  }
  static double to_double(Cost cost) { return cost; }

  static HeuristicFunction<Cost> heuristic_for(const MoveGraph& graph, SearchOrder order) {
    const double straight = order.weight * graph.cheapest_cost();
    return {order.heuristic, straight, straight * graph.length_of(north_east)};
  }
};

/// True if each step raises f = g + h by one of the few amounts that `LaneQueue` can handle.
[[nodiscard]] inline bool suits_lane_queue(const MoveGraph& graph, SearchOrder order) {
  const Moves moves = graph.connectivity();
  return !graph.has_costs() && order.is_exact(moves) &&
         (order.heuristic == Heuristic::zero || order.heuristic == tightest_heuristic(moves));
}

}  // namespace gridpath
