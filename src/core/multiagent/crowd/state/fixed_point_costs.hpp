#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "search/heuristic.hpp"
#include "search/length.hpp"

namespace gridpath::multiagent {

/// This is the cost of an unreachable cell. A crowd's searches add costs as fixed-point `Length`s,
/// in which a wait costs `straight_length`, because D* Lite needs equal sums to compare equal.
inline constexpr Length infinite_cost = std::numeric_limits<Length>::max();

[[nodiscard]] inline Length scaled_step(const MoveGraph& graph, double cost, Direction direction) {
  const bool is_own = is_diagonal(direction) && has_diagonal_cost(graph.rules());
  return static_cast<Length>(cost * (is_own ? graph.exact_length_of(north_east) * straight_length
                                            : static_cast<double>(step_length(direction))));
}

/// True if the graph's steps cost their lengths times the costs of their cells, and nothing else.
[[nodiscard]] inline bool is_level_grid(const MoveGraph& graph) {
  return graph.is_regular() && graph.surface() == nullptr;
}

/// Returns the cost of a step of a route. One that a new link has made illegal counts as 1.
[[nodiscard]] inline double route_step_cost(const MoveGraph& graph, Point from, Point to) {
  return graph.is_regular() ? graph.exact_step_cost(from, to)
                            : graph.step_between(from, to).value_or(Step{to, 1, {}}).cost;
}

/// Returns what a straight step costs on level ground like this cell.
[[nodiscard]] inline double level_step_cost(const MoveGraph& graph, Point cell) {
  const double terrain = graph.has_costs() ? graph.cell_cost(graph.extent().index_of(cell)) : 1;
  return graph.surface() == nullptr ? terrain
                                    : graph.surface()->step_for(north, cell.y).cost(terrain, 0);
}

/// Returns the cost of a legal step. It is never 0, so that no cheapest path has a loop.
[[nodiscard]] inline Length fixed_point_step_cost(const MoveGraph& graph, Point from, Point to) {
  const Direction direction = direction_of(to - from);
  if (!graph.has_costs()) {
    return step_length(direction);
  }
  if (is_level_grid(graph)) {
    return scaled_step(graph, graph.cost_per_length(graph.extent().index_of(from), direction),
                       direction);
  }
  return 1 +
         static_cast<Length>(std::min(route_step_cost(graph, from, to) * straight_length, 0x1p53));
}

[[nodiscard]] inline Length cost_along(const MoveGraph& graph, std::span<const Point> cells) {
  Length cost = 0;
  for (std::size_t index = 1; index < cells.size(); ++index) {
    cost += cells[index] == cells[index - 1]
                ? straight_length
                : fixed_point_step_cost(graph, cells[index - 1], cells[index]);
  }
  return cost;
}

/// Returns the least that any step, even a link, costs for each unit of its length.
[[nodiscard]] inline double least_cost_per_length(const MoveGraph& graph) {
  return std::min(graph.cheapest_cost(), graph.portals().least_of_all());
}

/// This is a consistent heuristic for the cost between two cells, in either direction.
class CostHeuristic {
 public:
  explicit CostHeuristic(const MoveGraph& graph)
      : lattice_(graph.lattice().is_flat_square() ? nullptr : &graph.lattice()),
        measure_(measure_for(graph)) {}

  [[nodiscard]] Length operator()(Point from, Point to) const {
    return measure_(lattice_ == nullptr ? to - from : lattice_->steps_between(from, to));
  }

 private:
  static HeuristicFunction<Length> measure_for(const MoveGraph& graph) {
    const double least = least_cost_per_length(graph);
    const Length straight = scaled_step(graph, least, north);
    const Length diagonal = is_level_grid(graph)
                                ? scaled_step(graph, least, north_east)
                                : scaled_step(graph, least * graph.rules().diagonal_cost, north);
    // Rounding must not leave a diagonal dearer than two straight steps.
    return {tightest_heuristic(graph.rules().moves), straight, std::min(diagonal, 2 * straight)};
  }

  const Lattice* lattice_;
  HeuristicFunction<Length> measure_;
};

}  // namespace gridpath::multiagent
