#pragma once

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

[[nodiscard]] inline Length fixed_point_step_cost(const MoveGraph& graph, Point from,
                                                  Direction direction) {
  return graph.has_costs()
             ? scaled_step(graph, graph.cost_per_length(graph.extent().index_of(from), direction),
                           direction)
             : step_length(direction);
}

[[nodiscard]] inline Length cost_along(const MoveGraph& graph, std::span<const Point> cells) {
  Length cost = 0;
  for (std::size_t index = 1; index < cells.size(); ++index) {
    const Point offset = cells[index] - cells[index - 1];
    cost += offset == Point{}
                ? straight_length
                : fixed_point_step_cost(graph, cells[index - 1], direction_of(offset));
  }
  return cost;
}

/// Returns an admissible heuristic for the graph, as a function of the offset between two cells.
[[nodiscard]] inline HeuristicFunction<Length> cost_heuristic(const MoveGraph& graph) {
  const Length straight = scaled_step(graph, graph.cheapest_cost(), north);
  // Rounding must not leave a diagonal dearer than two straight steps.
  return {tightest_heuristic(graph.rules().moves), straight,
          std::min(scaled_step(graph, graph.cheapest_cost(), north_east), 2 * straight)};
}

}  // namespace gridpath::multiagent
