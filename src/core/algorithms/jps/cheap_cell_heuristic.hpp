#pragma once

#include <algorithm>

#include "algorithms/jps/cheap_routes.hpp"
#include "algorithms/jps/odd_cells.hpp"
#include "grid/move_graph.hpp"

namespace gridpath {

/// Gives a lower bound on the cost to the goal on a map where few cells are cheaper than usual. It
/// is the cost of the best path if there were no walls and no dear cells. Where `CheapRoutes`
/// cannot tell that, it is the usual cost of the distance, less all that the cheap cells could
/// save.
class CheapCellHeuristic {
 public:
  CheapCellHeuristic(const MoveGraph& graph, const OddCells& odd_cells, const CheapRoutes& routes)
      : graph_(&graph), odd_cells_(&odd_cells), routes_(&routes) {}

  void aim_at(Point goal) {
    goal_ = goal;
    const double usual = odd_cells_->usual_cost();
    const double longest_step = graph_->has_diagonals() ? graph_->length_of(north_east) : 1;
    per_length_ = usual / unit_length;
    sideways_ =
        static_cast<std::int64_t>((graph_->has_diagonals() ? longest_step - 1 : 1) * unit_length);
    per_unit_ = usual / CheapRoutes::straight;
    cheapest_share_ = graph_->cheapest_cost() / usual;
    // A path can pass a cell on four diagonals, each of which pays for at least three cells.
    const double steps_per_cell = pays_for_sides(*graph_) ? 1 + (4.0 / 3) : 1;
    most_saved_ = static_cast<double>(odd_cells_->cheap_count()) * steps_per_cell * longest_step *
                  (usual - graph_->cheapest_cost());
    routes_->find_costs_to(goal, to_goal_);
  }

  /// Returns what a shortest path with this offset costs on cells of the usual cost.
  [[nodiscard]] double usual_cost_of(Point offset) const {
    const std::int64_t length =
        (unit_length * longer_side(offset)) + (sideways_ * shorter_side(offset));
    return per_length_ * static_cast<double>(length);
  }

  [[nodiscard]] double operator()(Point from) const {
    const double direct = usual_cost_of(goal_ - from);
    return routes_->cells().size == 0
               ? std::max(direct - most_saved_, direct * cheapest_share_)
               : std::min(direct, per_unit_ * by_cheap_cells_(routes_->cells(), to_goal_, from));
  }

  /// Returns the same as the call operator, but sooner if `from` is a cheap cell.
  [[nodiscard]] double from_odd_cell(Point from) const {
    const std::optional<std::size_t> entry = routes_->guess_entry(from);
    return entry ? std::min(usual_cost_of(goal_ - from), per_unit_ * to_goal_[*entry])
                 : (*this)(from);
  }

 private:
  /// Lengths are added as integers, which takes no branch. This unit holds the graph's √2 exactly.
  static constexpr std::int64_t unit_length = std::int64_t{1} << 38;

  const MoveGraph* graph_;
  const OddCells* odd_cells_;
  const CheapRoutes* routes_;
  CostByCheapCells* by_cheap_cells_ = cost_by_cheap_cells();
  Point goal_;
  /// This is the usual cost of one unit of length, and what a step to the side adds to a length.
  double per_length_ = 1;
  std::int64_t sideways_ = 0;
  /// This is the cost of one unit of the fixed point of `CheapRoutes`.
  double per_unit_ = 1;
  double most_saved_ = 0;
  double cheapest_share_ = 1;
  alignas(64) CheapCellColumns::Column to_goal_{};
};

}  // namespace gridpath
