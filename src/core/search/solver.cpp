#include "search/solver.hpp"

#include <algorithm>

#include "grid/extent.hpp"
#include "grid/live_regions.hpp"
#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "gridpath/error.hpp"
#include "search/any_angle_path.hpp"
#include "search/fill_cells.hpp"
#include "search/goal_tree.hpp"

namespace gridpath {

void Solver::start(Query query, PathEnd path_end, const Itinerary* itinerary) {
  if (!graph_->extent().contains(query.start) || !graph_->extent().contains(query.goal)) {
    require_inside(graph_->extent(), query);
  }
  if (path_end == PathEnd::nearest && !abilities_.partial) {
    throw Error("this algorithm gives no partial paths", ErrorKind::unsupported);
  }
  query_ = query;
  asked_goal_ = query.goal;
  path_end_ = path_end;
  itinerary_ = itinerary;
  is_any_angle_ = abilities_.any_angle;
  counters_ = {};
  turns_.clear();
  cells_.clear();
  nearest_.clear();
  status_ = check_ends();
  if (status_ == Status::searching) {
    const bool may_be_cut_off = regions_ != nullptr && !leaves_wall() &&
                                (path_end == PathEnd::nearest || itinerary == nullptr) &&
                                regions_->may_have_split();
    uncounted_closings_ = may_be_cut_off ? regions_->closings() : 0;
    next_scan_ = unlimited;
    if (path_end == PathEnd::nearest) {
      head_for_nearest();
    }
    OverheadBudget overhead(0);
    has_pauses_ = !begin_when_clear(overhead) || may_be_cut_off || next_scan_ != unlimited;
  } else if (status_ == Status::found) {
    turns_.push_back(end_for(query.start));
    cells_.push_back(query.start);
  }
}

Point Solver::end_for(Point cell) const {
  return is_in_plane() ? half_cell_point(cell, graph_->rules().anchor) : cell;
}

PathForm Solver::form_given(PathForm asked) const {
  if (is_any_angle_) {
    return is_in_plane() ? PathForm::plane : PathForm::any_angle;
  }
  return graph_->is_regular() ? asked : PathForm::cells;
}

int Solver::goal_distance(Point at) const {
  const Lattice& lattice = graph_->lattice();
  return lattice.is_flat_square() ? squared_length(asked_goal_ - at)
                                  : static_cast<int>(lattice.squared_distance(at, asked_goal_));
}

Status Solver::check_ends() {
  const auto [start, goal] = query_;
  if (!graph_->open().test(start) && !leaves_wall()) {
    return Status::start_blocked;
  }
  if (itinerary_ != nullptr) [[unlikely]] {
    return check_itinerary();
  }
  if (start == goal) {
    return Status::found;
  }
  if (path_end_ == PathEnd::nearest) {
    return Status::searching;
  }
  if (!graph_->open().test(goal)) {
    return Status::goal_blocked;
  }
  return regions_ == nullptr || regions_->may_connect(start, goal) ? Status::searching
                                                                   : Status::no_path;
}

Status Solver::check_goals(GoalTree& goals) const {
  const Itinerary& asked = *itinerary_;
  const Extent extent = graph_->extent();
  const auto square_of = [&](Point goal) {
    return square_at(goal, 1).grown(asked.within, asked.within, extent);
  };
  const auto any_end = [&](const auto& test) {
    if (!graph_->lattice().is_flat_square()) {
      goals.assign(graph_->lattice(), asked.goals, asked.within);
      return std::ranges::any_of(goals.cells(), test);
    }
    if (asked.goals.size() * square_of(asked.goals.front()).extent().cell_count() >
        4 * extent.cell_count()) {
      goals.assign(graph_->lattice(), asked.goals, asked.within);
      return any_point_of(whole(extent),
                          [&](Point cell) { return test(cell) && goals.contains(cell); });
    }
    return std::ranges::any_of(asked.goals,
                               [&](Point goal) { return any_point_of(square_of(goal), test); });
  };
  const auto is_open = [this](Point cell) { return graph_->open().test(cell); };
  const auto is_joined = [&](Point cell) {
    return is_open(cell) &&
           (regions_ == nullptr || leaves_wall() || regions_->may_connect(query_.start, cell));
  };
  if (path_end_ == PathEnd::nearest) {
    return Status::searching;
  }
  if (!std::ranges::all_of(asked.via, is_open) || !any_end(is_open)) {
    return Status::goal_blocked;
  }
  return std::ranges::all_of(asked.via, is_joined) && any_end(is_joined) ? Status::searching
                                                                         : Status::no_path;
}

bool Solver::begin_when_clear(OverheadBudget& overhead) {
  has_begun_ = !abilities_.clears || clear(overhead);
  if (has_begun_) {
    begin();
  }
  return has_begun_;
}

/// Searches, but pauses to recompute which cells are connected, or to look for a partial path's
/// end. Pauses come at fixed numbers of expansions, so that the answer is the same for any budget.
Status Solver::search_with_pauses(std::uint64_t budget) {
  OverheadBudget overhead(budget);
  if (!has_begun_ && !begin_when_clear(overhead)) {
    return Status::searching;
  }
  while (true) {
    if (const std::optional<Status> outcome = pause(overhead)) {
      return *outcome;
    }
    const std::uint64_t before = counters_.expanded;
    const std::uint64_t slice = std::min(budget, expansions_to_pause());
    const Status status = search(slice);
    const std::uint64_t expanded = counters_.expanded - before;
    budget -= std::min(budget, expanded);
    if (status == Status::found && itinerary_ == nullptr && query_.goal != asked_goal_) {
      if (has_reached_nearest()) {  // Otherwise another cell that is as near may be cheaper.
        return Status::no_path;
      }
    } else if (status != Status::searching || budget == 0 || expanded < slice) {
      if (status == Status::no_path && uncounted_closings_ > 0) {
        regions_->note_failed_search(counters_.expanded, overhead);
      }
      return status;
    }
  }
}

std::optional<Status> Solver::pause(OverheadBudget& overhead) {
  constexpr std::uint64_t expansions_between_scans = 64;
  if (uncounted_closings_ > 0 && counters_.expanded >= regions_->expansions_before_recount()) {
    if (!regions_->recount(uncounted_closings_, overhead)) {
      return Status::searching;
    }
    uncounted_closings_ = 0;
    if (path_end_ == PathEnd::nearest) {
      start_scan();
    } else if (!regions_->may_connect(query_.start, query_.goal)) {
      return Status::no_path;
    }
  }
  if (counters_.expanded >= next_scan_) {
    next_scan_ = counters_.expanded + expansions_between_scans;
    continue_scan(expansions_between_scans / 2);
    if (has_reached_nearest()) {
      return Status::no_path;
    }
  }
  return std::nullopt;
}

std::uint64_t Solver::expansions_to_pause() const {
  return std::min(next_scan_,
                  uncounted_closings_ > 0 ? regions_->expansions_before_recount() : unlimited) -
         counters_.expanded;
}

Status Solver::stop() {
  if (status_ == Status::searching) {
    status_ = Status::gave_up;
    if (path_end_ == PathEnd::nearest) {
      end_at_nearest();
    }
  }
  return status_;
}

void Solver::note_reached(Point at, Point parent, double g, double h) {
  if (observer_ != nullptr) {
    observer_->on_reach(at, parent, g, h);
  }
  const int distance = goal_distance(at);
  if (nearest_.empty() || distance < least_goal_distance_) {
    nearest_.clear();
    least_goal_distance_ = distance;
    nearest_costed_ = 0;
  }
  if (distance == least_goal_distance_) {
    nearest_.push_back(at);
  }
}

void Solver::note_expanded(Point at) {
  if (observer_ != nullptr) {
    observer_->on_expand(at);
  }
}

void Solver::smooth() {
  require_smoothable(graph_->rules());
  if (has_path(status_) && !is_in_plane()) {
    smooth_path(*graph_, path(PathForm::cells), turns_);
    is_any_angle_ = true;
  }
}

PathView Solver::path(PathForm form) {
  const bool as_cells = form == PathForm::cells && !is_any_angle_ && graph_->is_regular();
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
