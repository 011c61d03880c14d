#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "grid/point.hpp"
#include "search/heuristic.hpp"
#include "search/length.hpp"

namespace gridpath::world {

/// Planners add costs in the fixed point of `Length`, because D* Lite needs equal sums to compare
/// equal. A wait costs `straight_length`.
inline constexpr Length no_way = std::numeric_limits<Length>::max();

[[nodiscard]] inline Length scaled_step(const MoveGraph& graph, double cost, Direction direction) {
  const bool is_own = is_diagonal(direction) && has_diagonal_cost(graph.rules());
  return static_cast<Length>(cost * (is_own ? graph.exact_length_of(north_east) * straight_length
                                            : static_cast<double>(step_length(direction))));
}

[[nodiscard]] inline Length step_price(const MoveGraph& graph, Point from, Direction direction) {
  return graph.has_costs()
             ? scaled_step(graph, graph.cost_per_length(graph.extent().index_of(from), direction),
                           direction)
             : step_length(direction);
}

/// Of the moves and waits along some cells.
[[nodiscard]] inline Length price_along(const MoveGraph& graph, std::span<const Point> cells) {
  Length price = 0;
  for (std::size_t place = 1; place < cells.size(); ++place) {
    const Point offset = cells[place] - cells[place - 1];
    price += offset == Point{} ? straight_length
                               : step_price(graph, cells[place - 1], direction_of(offset));
  }
  return price;
}

/// Never more than the price of a path over an offset.
[[nodiscard]] inline Estimator<Length> price_estimator(const MoveGraph& graph) {
  const Length straight = scaled_step(graph, graph.cheapest_cost(), north);
  // Rounding must not leave a diagonal dearer than two straight steps.
  return {tightest_heuristic(graph.rules().moves), straight,
          std::min(scaled_step(graph, graph.cheapest_cost(), north_east), 2 * straight)};
}

}  // namespace gridpath::world
