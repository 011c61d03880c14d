#include "gridpath/search/solver.hpp"

#include <algorithm>

#include "gridpath/error.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/live_regions.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/plane.hpp"
#include "gridpath/search/fill_cells.hpp"
#include "gridpath/search/pull_taut.hpp"
#include "gridpath/search/segment.hpp"

namespace gridpath {

void Solver::start(Query query, Aim aim, const Course* course) {
  if (!graph_->extent().contains(query.start) || !graph_->extent().contains(query.goal)) {
    require_inside(graph_->extent(), query);
  }
  if (aim == Aim::nearest && !abilities_.partial) {
    throw Error("this algorithm gives no partial paths", ErrorKind::unsupported);
  }
  query_ = query;
  aim_ = aim;
  course_ = course;
  is_any_angle_ = abilities_.any_angle;
  counters_ = {};
  turns_.clear();
  cells_.clear();
  nearest_.clear();
  status_ = screen();
  if (status_ == Status::searching) {
    has_doubt_ =
        regions_ != nullptr && aim == Aim::goal && course == nullptr && regions_->may_have_split();
    begin();
  } else if (status_ == Status::found) {
    turns_.push_back(end_for(query.start));
    cells_.push_back(query.start);
  }
}

Point Solver::end_for(Point cell) const {
  return is_in_plane() ? spot_of(cell, graph_->rules().anchor) : cell;
}

Status Solver::screen() {
  const auto [start, goal] = query_;
  if (!graph_->open().test(start)) {
    return Status::start_blocked;
  }
  if (course_ != nullptr) [[unlikely]] {
    return screen_course();
  }
  if (start == goal) {
    return Status::found;
  }
  if (aim_ == Aim::nearest) {
    return Status::searching;
  }
  if (!graph_->open().test(goal)) {
    return Status::goal_blocked;
  }
  return regions_ == nullptr || regions_->may_connect(start, goal) ? Status::searching
                                                                   : Status::no_path;
}

/// Pauses once, to ask whether the goal can still be reached.
Status Solver::search_in_doubt(std::uint64_t budget) {
  const std::uint64_t patience = regions_->patience();
  const std::uint64_t first = std::min(budget, patience - std::min(patience, counters_.expanded));
  const Status status = search(first);
  if (status == Status::no_path) {
    regions_->note_waste(counters_.expanded);
  }
  if (status != Status::searching || first == budget) {
    return status;
  }
  has_doubt_ = false;
  regions_->settle();
  return regions_->may_connect(query_.start, query_.goal) ? search(budget - first)
                                                          : Status::no_path;
}

Status Solver::stop() {
  if (status_ == Status::searching) {
    status_ = Status::gave_up;
    if (aim_ == Aim::nearest) {
      settle_for_nearest();
    }
  }
  return status_;
}

void Solver::note_reached(Point at, Point parent, double g, double h) {
  if (observer_ != nullptr) {
    observer_->on_reach(at, parent, g, h);
  }
  const int distance = shortfall(at);
  if (nearest_.empty() || distance < least_shortfall_) {
    nearest_.clear();
    least_shortfall_ = distance;
  }
  if (distance == least_shortfall_) {
    nearest_.push_back(at);
  }
}

void Solver::note_expanded(Point at) {
  if (observer_ != nullptr) {
    observer_->on_expand(at);
  }
}

void Solver::settle_for_nearest() {
  status_ = Status::partial;
  const auto cost_to = [this](Point end) {
    end_at(end);
    turns_.clear();
    return cost();
  };
  cost_to(*std::ranges::min_element(nearest_, {}, cost_to));
}

void Solver::smooth() {
  require_smoothable(graph_->rules());
  if (has_path(status_) && !is_in_plane()) {
    pull_taut(*graph_, path(PathForm::cells), turns_);
    is_any_angle_ = true;
  }
}

PathView Solver::path(PathForm form) {
  const bool as_cells = form == PathForm::cells && !is_any_angle_;
  Path& path = as_cells ? cells_ : turns_;
  if (has_path(status_) && path.size() == 0) {
    as_cells ? write_cells(path) : write_turns(path);
  }
  return path.view();
}

void Solver::write_cells(Path& cells) { fill_cells(path(PathForm::turns), cells); }

double Solver::cost() {
  return is_any_angle_ && !is_in_plane() ? any_angle_cost(*graph_, path()) : found_cost();
}

double Solver::found_cost() {
  return is_in_plane() ? plane_length(path()) : graph_->cost_of(path(PathForm::turns));
}

}  // namespace gridpath
