#pragma once

#include <algorithm>
#include <array>

#include "algorithms/jps/odd_steps.hpp"
#include "grid/move_graph.hpp"
#include "search/node_table.hpp"

namespace gridpath {

/// Two path costs count as equal if they differ by less than this share, which rounding can
/// explain.
inline constexpr double rounding_share = 1e-14;

struct Successors {
  DirectionSet moves;
  /// The neighbours in these directions have a path that is cheaper than a usual step to them.
  DirectionSet beaten;
};

/// Prunes the moves from a node that an odd step has entered, after Carlson et al. (2023). A move
/// is pruned if a path by another neighbour is cheaper, or costs the same and ends in a scan's
/// direction where the move has a sweep's. `StepCost` is a function from
/// `MoveGraph::with_step_costs`.
template <class StepCost>
class LocalPruning {
 public:
  LocalPruning(const MoveGraph& graph, const OddSteps& steps, const NodeTable<double>& nodes,
               StepCost step_cost, CellIndex cell)
      : graph_(&graph), steps_(&steps), nodes_(&nodes), step_cost_(step_cost), cell_(cell) {
    known_.fill(wall);
    for (const Direction direction : graph.moves(cell)) {
      offers_[direction] = known_[direction] =
          nodes.cost(cell) + step_cost(cell, graph.neighbour(cell, direction), direction);
    }
    add_paths_from_before(nodes.arrival(cell));
  }

  [[nodiscard]] Successors successors(double usual_cost) const {
    const DirectionSet legal = graph_->moves(cell_);
    Successors next;
    for (const Direction move : legal) {
      if (!prunes(move)) {
        next.moves.add(move);
      }
    }
    DirectionSet sides;
    for (const Direction sweep : next.moves & steps_->sweeps() & ~steps_->odd_moves(cell_)) {
      sides = sides | steps_->scans_from(sweep);
    }
    for (const Direction side : sides& legal) {
      if (is_cheaper(side, nodes_->cost(cell_) + usual_cost)) {
        next.beaten.add(side);
      }
    }
    return next;
  }

 private:
  /// The gap is far wider than that between equal costs, so that two moves cannot prune each other.
  static double clearly_below(double cost) { return cost * (1 - (1000 * rounding_share)); }

  /// Takes account of the paths that leave out the cell, by a step from the one before it.
  void add_paths_from_before(Direction arrival) {
    const Direction back = opposite(arrival);
    const CellIndex before = graph_->neighbour(cell_, back);
    const double so_far = nodes_->cost(cell_) - step_cost_(before, cell_, arrival);
    known_[back] = so_far;
    for_each_adjacent(back, [&](Direction other, Direction toward) {
      known_[other] = std::min(
          known_[other], so_far + step_cost_(before, graph_->neighbour(cell_, other), toward));
      return false;
    });
  }

  [[nodiscard]] bool prunes(Direction move) const {
    const double equal = offers_[move] * (1 + rounding_share);
    const double less = clearly_below(offers_[move]);
    return stored(move) <= equal ||
           has_path_within(move, less, steps_->sweeps().has(move) ? equal : less);
  }

  /// True if the neighbour that a legal move enters has a path that is cheaper than `cost`.
  [[nodiscard]] bool is_cheaper(Direction move, double cost) const {
    const double less = clearly_below(cost);
    return stored(move) <= less || has_path_within(move, less, less);
  }

  [[nodiscard]] double stored(Direction neighbour) const {
    const CellIndex cell = graph_->neighbour(cell_, neighbour);
    return nodes_->is_reached(cell) ? nodes_->cost(cell) : wall;
  }

  /// Calls `visit(other, toward)` for each neighbour `other` to which `neighbour` has the legal
  /// move `toward`, until it returns true. Returns whether it did.
  template <class Visit>
  bool for_each_adjacent(Direction neighbour, Visit visit) const {
    const DirectionSet moves = graph_->moves(graph_->neighbour(cell_, neighbour));
    const auto try_pair = [&](Direction other, Direction toward) {
      return moves.has(toward) && visit(other, toward);
    };
    const Direction left = veer_left(neighbour);
    const Direction right = veer_right(neighbour);
    if (is_diagonal(neighbour)) {
      return try_pair(left, opposite(right)) || try_pair(right, opposite(left));
    }
    return try_pair(turned(neighbour, 3), opposite(right)) ||
           try_pair(turned(neighbour, 1), opposite(left)) || try_pair(left, turned(neighbour, 3)) ||
           try_pair(right, turned(neighbour, 1));
  }

  /// True if a known path to `neighbour` costs at most `by_sweep` and ends in the direction of a
  /// sweep, or costs at most `by_scan` and ends in another.
  [[nodiscard]] bool has_path_within(Direction neighbour, double by_sweep, double by_scan) const {
    const CellIndex to = graph_->neighbour(cell_, neighbour);
    return known_[neighbour] <= by_sweep ||
           for_each_adjacent(neighbour, [&](Direction other, Direction toward) {
             const double last = step_cost_(graph_->neighbour(cell_, other), to, opposite(toward));
             return std::min(known_[other], stored(other)) + last <=
                    (steps_->sweeps().has(toward) ? by_sweep : by_scan);
           });
  }

  const MoveGraph* graph_;
  const OddSteps* steps_;
  const NodeTable<double>* nodes_;
  StepCost step_cost_;
  CellIndex cell_;
  std::array<double, 8> offers_{};
  /// This holds, for each neighbour, the cost of a path by one step from the cell or the one
  /// before.
  std::array<double, 8> known_{};
};

}  // namespace gridpath
