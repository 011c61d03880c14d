// This file holds the part of `Solver` that ends a path short of its goal.

#include <algorithm>
#include <utility>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "search/search_order.hpp"
#include "search/solver.hpp"

namespace gridpath {
namespace {

/// Returns a lower bound on the cost between two cells.
double cost_over_open_ground(const MoveGraph& graph, Point from, Point to) {
  return graph.has_extra_steps()
             ? 0
             : TerrainCosts::heuristic_for(graph,
                                           {tightest_heuristic(graph.connectivity())})(to - from);
}

}  // namespace

void Solver::start_scan() {
  constexpr std::uint64_t first_overhead = 256;
  is_scanned_ = false;
  if (!graph_->lattice().is_flat_square() || leaves_wall()) {
    return;  // The scan knows only squares and regions, so the search must reach all that it can.
  }
  if (itinerary_ == nullptr) {
    scan_.start(query_.start, {&asked_goal_, 1}, 0, squared_length(asked_goal_ - query_.start));
  } else {
    scan_.start(query_.start, itinerary_->goals, itinerary_->within);
  }
  cells_ruled_out_ = 0;
  next_scan_ = counters_.expanded;
  continue_scan(first_overhead);
}

void Solver::continue_scan(std::uint64_t units) {
  OverheadBudget overhead = OverheadBudget::exactly(units);
  is_scanned_ = is_scanned_ || scan_.advance(overhead);
  if (is_scanned_ && scan_.goal_distance() == 0) {
    next_scan_ = unlimited;
  }
}

/// Starts looking for the reachable cells nearest to the goal. If they are found at once, the
/// search heads for the one that the heuristic puts closest to the start.
void Solver::head_for_nearest() {
  start_scan();
  if (is_scanned_ && itinerary_ == nullptr && !scan_.cells().empty()) {
    const Point likeliest = std::ranges::min(scan_.cells(), {}, [this](Point cell) {
      return cost_over_open_ground(*graph_, query_.start, cell);
    });
    end_at(likeliest == query_.start ? asked_goal_ : likeliest);
  }
}

std::span<const Point> Solver::nearest_cells() const {
  const bool is_known = path_end_ == PathEnd::nearest && is_scanned_ && scan_.goal_distance() > 0;
  return is_known ? scan_.cells() : std::span<const Point>();
}

bool Solver::has_reached_nearest() {
  if (!is_scanned_ || least_goal_distance_ > scan_.goal_distance() || scan_.goal_distance() == 0) {
    return false;
  }
  // Only new entries need a cost, since a cell is added again whenever its path gets cheaper.
  for (; nearest_costed_ < nearest_.size(); ++nearest_costed_) {
    const double cost = cost_to(nearest_[nearest_costed_]);
    nearest_cost_ = nearest_costed_ == 0 ? cost : std::min(nearest_cost_, cost);
  }
  // Searches round the length of a diagonal, so equal costs may differ in their last digits.
  const double enough = nearest_cost_ * (1 - 1e-11);
  for (; cells_ruled_out_ < scan_.cells().size(); ++cells_ruled_out_) {
    const Point cell = scan_.cells()[cells_ruled_out_];
    if (least_cost_to(cell) < enough &&
        cost_over_open_ground(*graph_, query_.start, cell) < enough) {
      return false;
    }
  }
  return true;
}

double Solver::cost_to(Point end) {
  const Point goal = std::exchange(query_.goal, end);
  write_turns(turns_);
  query_.goal = goal;
  const double cost = graph_->cost_of(turns_.view());
  turns_.clear();
  return cost;
}

void Solver::end_at_nearest() {
  status_ = Status::partial;
  if (has_begun_) {
    end_at(*std::ranges::min_element(nearest_, {}, [this](Point end) { return cost_to(end); }));
  } else {
    end_at(query_.start);
    turns_.push_back(query_.start);
  }
}

}  // namespace gridpath
