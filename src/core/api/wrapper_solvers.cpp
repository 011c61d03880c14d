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

Status DetourSolver::solve_with(Solver& solver, Query ends) {
  const Status status = solver.solve(ends);
  mutable_counters().expanded += solver.counters().expanded;
  mutable_counters().generated += solver.counters().generated;
  return status;
}

Status DetourSolver::search(std::uint64_t) {
  if (const Status status = solve_with(*guide_, query()); status != Status::found) {
    return status;
  }
  const PathView cells = guide_->path(PathForm::cells);
  cells_.assign(cells.begin(), cells.end());
  has_detours_ = false;
  for (std::size_t place = 0; place + 1 < cells_.size();) {
    const Point from = cells_[place];
    if (graph().moves(from).has(direction_of(Point(cells_[place + 1]) - from))) {
      ++place;
    } else if (!go_round(place)) {
      return Status::no_path;
    }
  }
  return Status::found;
}

/// The part of the path to replace grows until its detour is at most a quarter longer than it, so
/// that the path does not run up to a long row of units and then along it.
bool DetourSolver::go_round(std::size_t& place) {
  constexpr std::size_t first_margin = 8;
  const std::size_t end = cells_.size() - 1;
  for (std::size_t margin = first_margin;; margin *= 4) {
    const std::size_t first = place - std::min(place, margin);
    std::size_t last = std::min(place + margin, end);
    while (!graph().open().test(cells_[last])) {  // This ends, since the goal is open.
      ++last;
    }
    if (solve_with(*local_, {cells_[first], cells_[last]}) != Status::found) {
      if (last == end) {
        return false;
      }
      continue;
    }
    const PathView detour = local_->path(PathForm::cells);
    if (4 * detour.size() <= 5 * (last - first + 1) || (first == 0 && last == end)) {
      const auto gap = cells_.erase(cells_.begin() + static_cast<std::ptrdiff_t>(first),
                                    cells_.begin() + static_cast<std::ptrdiff_t>(last) + 1);
      cells_.insert(gap, detour.begin(), detour.end());
      place = first + detour.size() - 1;
      has_detours_ = true;
      return true;
    }
  }
}

/// A detour may cross another part of the path. Skipping to each cell's last visit cuts such loops.
void DetourSolver::write_turns(Path& turns) {
  if (!has_detours_) {
    turns.assign(guide_->path(PathForm::turns));
    return;
  }
  visits_.clear();
  for (const Point cell : cells_) {
    visits_.emplace_back(graph().extent().index_of(cell), visits_.size());
  }
  std::ranges::sort(visits_);
  for (std::size_t place = 0; place < cells_.size(); ++place) {
    const std::pair after_all(graph().extent().index_of(cells_[place]), cells_.size());
    place = std::prev(std::ranges::lower_bound(visits_, after_all))->second;
    turns.add_leg_to(cells_[place]);
  }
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
    is_any_angle() ? joined_legs_.push_back(turn) : joined_legs_.add_leg_to(turn);
  }
}

}  // namespace gridpath
