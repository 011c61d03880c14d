#include "gridpath/search/solver.hpp"

#include <numbers>

#include "gridpath/grid/regions.hpp"
#include "gridpath/search/fill_cells.hpp"

namespace gridpath {
namespace {

/// The summed cost of the cells that a leg enters.
long double cells_cost(const MoveGraph& graph, Point from, Point to) {
  if (!graph.has_costs()) {
    return longer_side(to - from);
  }
  long double sum = 0;
  for (Point at = to; at != from; at = at - sign(to - from)) {
    sum += graph.cell_cost(graph.extent().index_of(at));
  }
  return sum;
}

}  // namespace

void Solver::start(Query query) {
  if (!graph_->extent().contains(query.start) || !graph_->extent().contains(query.goal)) {
    require_inside(graph_->extent(), query);
  }
  query_ = query;
  counters_ = {};
  turns_.clear();
  cells_.clear();
  status_ = screen();
  if (status_ == Status::searching) {
    begin();
  } else if (status_ == Status::found) {
    turns_.push_back(query.start);
    cells_.push_back(query.start);
  }
}

Status Solver::screen() const {
  const auto [start, goal] = query_;
  if (!graph_->open().test(start)) {
    return Status::start_blocked;
  }
  if (!graph_->open().test(goal)) {
    return Status::goal_blocked;
  }
  if (start == goal) {
    return Status::found;
  }
  return regions_ == nullptr || regions_->connected(start, goal) ? Status::searching
                                                                 : Status::no_path;
}

PathView Solver::path(PathForm form) {
  Path& path = form == PathForm::turns ? turns_ : cells_;
  if (status_ == Status::found && path.size() == 0) {
    form == PathForm::turns ? write_turns(path) : write_cells(path);
  }
  return path.view();
}

void Solver::write_cells(Path& cells) { fill_cells(path(PathForm::turns), cells); }

double Solver::cost() {
  const PathView turns = path(PathForm::turns);
  long double straight = 0;
  long double diagonal = 0;
  for (std::size_t leg = 1; leg < turns.size(); ++leg) {
    const Point from = turns[leg - 1];
    const Point to = turns[leg];
    (shorter_side(to - from) == 0 ? straight : diagonal) += cells_cost(*graph_, from, to);
  }
  return static_cast<double>(straight + (diagonal * std::numbers::sqrt2_v<long double>));
}

}  // namespace gridpath
