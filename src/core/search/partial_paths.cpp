// The part of `Solver` that ends a path short of its goal.

#include <algorithm>
#include <utility>

#include "grid/course.hpp"
#include "grid/move_graph.hpp"
#include "search/solver.hpp"
#include "search/step_costs.hpp"

namespace gridpath {
namespace {

double cost_over_open_ground(const MoveGraph& graph, Point from, Point to) {
  return TerrainCosts::estimator(graph, {tightest_heuristic(graph.rules().moves)})(to - from);
}

}  // namespace

void Solver::start_scan() {
  constexpr std::uint64_t first_upkeep = 256;
  if (course_ == nullptr) {
    scan_.start(query_.start, {&asked_goal_, 1}, 0, squared_length(asked_goal_ - query_.start));
  } else {
    scan_.start(query_.start, course_->goals, course_->within);
  }
  is_scanned_ = false;
  cells_ruled_out_ = 0;
  next_look_ = counters_.expanded;
  scan_on(first_upkeep);
}

void Solver::scan_on(std::uint64_t units) {
  Upkeep upkeep = Upkeep::exactly(units);
  is_scanned_ = is_scanned_ || scan_.advance(upkeep);
  if (is_scanned_ && scan_.shortfall() == 0) {
    next_look_ = unlimited;
  }
}

/// If the nearest cells are known at once, the search is aimed at the likeliest of them.
void Solver::head_for_nearest() {
  start_scan();
  if (is_scanned_ && course_ == nullptr && !scan_.cells().empty()) {
    const Point likeliest = std::ranges::min(scan_.cells(), {}, [this](Point cell) {
      return cost_over_open_ground(*graph_, query_.start, cell);
    });
    end_at(likeliest == query_.start ? asked_goal_ : likeliest);
  }
}

bool Solver::has_reached_nearest() {
  if (!is_scanned_ || least_shortfall_ > scan_.shortfall() || scan_.shortfall() == 0) {
    return false;
  }
  // A cell is listed again whenever the search finds a cheaper way to it.
  for (; nearest_priced_ < nearest_.size(); ++nearest_priced_) {
    const double cost = cost_to(nearest_[nearest_priced_]);
    nearest_cost_ = nearest_priced_ == 0 ? cost : std::min(nearest_cost_, cost);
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

void Solver::settle_for_nearest() {
  status_ = Status::partial;
  if (has_begun_) {
    end_at(*std::ranges::min_element(nearest_, {}, [this](Point end) { return cost_to(end); }));
  } else {
    end_at(query_.start);
    turns_.push_back(query_.start);
  }
}

}  // namespace gridpath
