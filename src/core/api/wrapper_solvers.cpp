#include "api/wrapper_solvers.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "grid/live_regions.hpp"
#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

std::uint64_t sum_if_known(std::uint64_t one, std::uint64_t other) {
  return one == Counters::unknown || other == Counters::unknown ? Counters::unknown : one + other;
}

}  // namespace

void DetourSolver::begin() {
  cells_.clear();
  place_ = 0;
  has_detours_ = false;
  end_at(asked_goal());
  if (path_end() == PathEnd::nearest) {
    note_reached(query().start, query().start, 0, 0);
  }
  start_search(*guide_, query(), path_end());
}

void DetourSolver::start_search(Solver& solver, Query ends, PathEnd aim) {
  active_ = &solver;
  earlier_ = counters();
  solver.start(ends, aim);
}

Status DetourSolver::search(std::uint64_t budget) {
  while (true) {
    const std::uint64_t before = counters().expanded;
    Status status = active_->advance(budget);
    mutable_counters() = {earlier_.expanded + active_->counters().expanded,
                          earlier_.generated + active_->counters().generated};
    budget -= std::min(budget, counters().expanded - before);
    if (status == Status::searching || (active_ == guide_ && !has_path(status))) {
      return status;
    }
    if (active_ == guide_) {
      take_guide_path();
    }
    status = active_ == guide_ ? start_next_detour() : take_detour(status);
    if (status != Status::searching || budget == 0) {
      return status;
    }
  }
}

void DetourSolver::take_guide_path() {
  const PathView cells = guide_->path(PathForm::cells);
  cells_.assign(cells.begin(), cells.end());
}

bool DetourSolver::find_blocked_step() {
  for (; place_ + 1 < cells_.size(); ++place_) {
    const Point from = cells_[place_];
    if (!graph().moves(from).has(direction_of(Point(cells_[place_ + 1]) - from))) {
      return true;
    }
  }
  return false;
}

Status DetourSolver::start_next_detour() {
  constexpr std::size_t first_margin = 8;
  if (!find_blocked_step()) {
    return cells_.back() == pack(asked_goal()) ? Status::found : Status::no_path;
  }
  start_detour(first_margin);
  return Status::searching;
}

/// A detour that replaces the path's end heads for the goal itself, as other units may stand on the
/// end of a partial path or cut it off.
void DetourSolver::start_detour(std::size_t margin) {
  const std::size_t end = cells_.size() - 1;
  margin_ = margin;
  first_ = place_ - std::min(place_, margin);
  last_ = std::min(place_ + margin, end);
  while (last_ < end && !graph().open().test(cells_[last_])) {
    ++last_;
  }
  last_ == end ? start_search(*local_, {cells_[first_], asked_goal()}, path_end())
               : start_search(*local_, {cells_[first_], cells_[last_]}, PathEnd::goal);
}

/// The part of the path to replace grows until its detour is at most a quarter longer than it, so
/// that the path does not run up to a long row of units and then along it.
Status DetourSolver::take_detour(Status status) {
  const bool is_at_end = last_ + 1 == cells_.size();
  if (!has_path(status) && is_at_end) {
    return Status::no_path;
  }
  const PathView detour = local_->path(PathForm::cells);
  const bool is_short = has_path(status) && 4 * detour.size() <= 5 * (last_ - first_ + 1);
  if (!is_short && (first_ > 0 || !is_at_end)) {
    start_detour(4 * margin_);
    return Status::searching;
  }
  const auto gap = cells_.erase(cells_.begin() + static_cast<std::ptrdiff_t>(first_),
                                cells_.begin() + static_cast<std::ptrdiff_t>(last_) + 1);
  cells_.insert(gap, detour.begin(), detour.end());
  place_ = first_ + detour.size() - 1;
  has_detours_ = true;
  return start_next_detour();
}

/// Leaves in `cells_` the free part of the path, up to its cell that is nearest to the goal.
void DetourSolver::cut_to_nearest() {
  if (cells_.empty()) {
    guide_->stop();
    take_guide_path();
  }
  find_blocked_step();
  cells_.resize(place_ + 1, pack(query().start));
  const auto gap = [this](Point cell) { return squared_length(asked_goal() - cell); };
  cells_.erase(std::ranges::min_element(cells_, {}, gap) + 1, cells_.end());
  place_ = cells_.size() - 1;
}

/// A detour may cross another part of the path. Such loops are cut out.
void DetourSolver::write_turns(Path& turns) {
  if (status() != Status::found) {
    cut_to_nearest();
  } else if (!has_detours_) {
    turns.assign(guide_->path(PathForm::turns));
    return;
  }
  without_loops_.assign(cells_);
  cut_loops(without_loops_, visits_);
  keep_turns(without_loops_.view(), turns);
}

Status WaypointSolver::check_itinerary() {
  const auto is_open = [this](Point cell) { return graph().open().test(cell); };
  const auto is_joined = [this](Point cell) {
    return regions() == nullptr || regions()->may_connect(query().start, cell);
  };
  if (!std::ranges::all_of(itinerary()->via, is_open) || !is_open(query().goal)) {
    return Status::goal_blocked;
  }
  return std::ranges::all_of(itinerary()->via, is_joined) && is_joined(query().goal)
             ? Status::searching
             : Status::no_path;
}

void WaypointSolver::begin() {
  leg_ = 0;
  joined_legs_.clear();
  joined_legs_.push_back(end_for(query().start));
  start_leg(query().start);
}

void WaypointSolver::start_leg(Point from) {
  earlier_ = counters();
  leg_solver_->start(
      {from, leg_ < itinerary()->via.size() ? itinerary()->via[leg_] : query().goal});
}

Status WaypointSolver::search(std::uint64_t budget) {
  while (true) {
    const std::uint64_t before = counters().expanded;
    const Status status = leg_solver_->advance(budget);
    mutable_counters() = {sum_if_known(earlier_.expanded, leg_solver_->counters().expanded),
                          sum_if_known(earlier_.generated, leg_solver_->counters().generated)};
    if (status != Status::found) {
      return status;
    }
    take_leg();
    if (leg_ == itinerary()->via.size()) {
      return Status::found;
    }
    budget -= std::min(budget, counters().expanded - before);
    ++leg_;
    start_leg(itinerary()->via[leg_ - 1]);
  }
}

void WaypointSolver::take_leg() {
  const PathView turns = leg_solver_->path(PathForm::turns);
  if (std::isnan(leg_solver_->cost()) || turns.front() != joined_legs_.view().back()) {
    throw Error("the plugin's path for a leg is empty, leaves the map or has a gap",
                ErrorKind::plugin);
  }
  for (const Point turn : turns.subspan(1)) {
    is_any_angle() ? joined_legs_.push_back(turn) : graph().extend(joined_legs_, turn);
  }
}

}  // namespace gridpath
