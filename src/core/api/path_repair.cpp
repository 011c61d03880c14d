#include "api/path_repair.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "grid/live_regions.hpp"
#include "grid/path.hpp"
#include "search/line_of_sight.hpp"

namespace gridpath {
namespace {

bool is_legal(const Solver& solver, Point from, Point to) {
  if (solver.is_in_plane()) {
    return sees_in_plane(solver.graph().open(), from, to);
  }
  if (solver.is_any_angle()) {
    return in_sight(solver.graph().open(), from, to);
  }
  if (!solver.graph().is_regular()) {
    return solver.graph().has_step(from, to);
  }
  const Direction direction = direction_of(to - from);
  while (from != to && solver.graph().moves(from).has(direction)) {
    from = from + step(direction);
  }
  return from == to;
}

bool lies_between(Point cell, Point from, Point to) {
  const Point before = cell - from;
  const Point after = to - cell;
  return before.x * after.y == before.y * after.x && before.x * after.x >= 0 &&
         before.y * after.y >= 0;
}

/// Returns the budget doubled `times` times, or `Solver::unlimited` if that would overflow.
std::uint64_t doubled(std::uint64_t budget, std::uint64_t times) {
  budget = std::max<std::uint64_t>(budget, 1);
  return std::cmp_less(times, std::countl_zero(budget)) ? budget << times : Solver::unlimited;
}

}  // namespace

void PathRepair::clear() {
  has_begun_again_ = has_map_changed_ = false;
  calls_ = 0;
  last_normal_call_ = Solver::unlimited;
  earlier_ = latest_ = {};
  path_.clear();
  closings_.reset();
  scan_.reset();
}

void PathRepair::start(Solver& solver, Query query, PathEnd path_end, const Itinerary* itinerary) {
  solver_ = &solver;
  itinerary_ = itinerary;
  query_ = query;
  aim_ = path_end;
  solver.start(query, path_end, itinerary);
}

void PathRepair::note_change(Solver& solver, bool is_new) {
  solver_ = &solver;
  has_map_changed_ = true;
  checked_ = 0;
  if (is_new) {  // The old algorithm's number of calls says nothing about the new one.
    calls_ = 0;
    last_normal_call_ = Solver::unlimited;
  }
  if (calls_ == 0 || !std::exchange(has_begun_again_, true)) {
    begin_again();
    earlier_ = {};
  }
}

void PathRepair::start_solver(Query query, PathEnd path_end, const Itinerary* itinerary) {
  closings_.reset();
  scan_.reset();
  earlier_ = counters();
  latest_ = {};
  solver_->start(query, path_end, itinerary);
}

Status PathRepair::begin_again() {
  path_.clear();
  has_map_changed_ = false;
  start_solver(query_, aim_, itinerary_);
  return Status::searching;
}

Counters PathRepair::counters() const {
  return {earlier_.expanded + latest_.expanded, earlier_.generated + latest_.generated};
}

Status PathRepair::advance(std::uint64_t budget, std::uint64_t limit) {
  // New links could keep lowering costs as quickly as a search over tiles passes them on.
  if (has_map_changed_ && solver_->graph().has_extra_steps() &&
      (itinerary_ == nullptr || itinerary_->via.empty()) &&
      latest_.expanded > 16 * solver_->graph().extent().cell_count()) {
    last_normal_call_ = std::min(last_normal_call_, calls_);
  }
  budget = ++calls_ > last_normal_call_ ? doubled(budget, calls_ - last_normal_call_) : budget;
  // An unlimited call expands up to `limit` nodes, however much other work that takes.
  const bool is_unlimited = budget == Solver::unlimited;
  OverheadBudget overhead(budget);
  budget = std::min(budget, limit);
  while (true) {
    const std::uint64_t before = latest_.expanded;
    const Status status = solver_->advance(budget);
    latest_ = solver_->counters();
    budget -= std::min(budget, latest_.expanded - before);
    if (status == Status::searching && is_unlimited && budget > 0) {
      continue;
    }
    if (status == Status::searching || !has_map_changed_) {
      return status;
    }
    const std::optional<Status> outcome = take_result(status, overhead);
    if (outcome) {
      last_normal_call_ = std::min(last_normal_call_, (4 * calls_) + 16);
    }
    if (outcome != Status::searching) {
      return outcome.value_or(Status::searching);
    }
  }
}

/// A failed search is run again, since a wall that stopped it may have opened. The connected
/// regions are recomputed first, so the new search ends at once unless a path exists.
std::optional<Status> PathRepair::take_result(Status status, OverheadBudget& overhead) {
  if (status == Status::no_path && !settle_regions(overhead)) {
    return std::nullopt;
  }
  if (status == Status::partial) {
    const std::optional<bool> may_reach = is_reachable(overhead);
    if (may_reach != false) {
      return may_reach ? std::optional(begin_again()) : std::nullopt;
    }
  } else if (status != Status::found) {
    return begin_again();
  }
  const PathView turns = solver_->path(PathForm::turns);
  if (path_.empty()) {
    set_path(turns);
    path_status_ = status;
  } else {
    const auto gap = path_.erase(path_.begin() + static_cast<std::ptrdiff_t>(gap_first_),
                                 path_.begin() + static_cast<std::ptrdiff_t>(gap_last_) + 1);
    path_.insert(gap, turns.begin(), turns.end());
  }
  return repair_next();
}

/// Stores `turns` in `path_` with the query's waypoints added, so that no repair can skip one.
void PathRepair::set_path(PathView turns) {
  std::span<const Point> via;
  if (itinerary_ != nullptr && !solver_->is_in_plane() && solver_->graph().is_regular()) {
    via = itinerary_->via;
  }
  checked_ = 0;
  path_.assign(1, turns.front());
  for (const Point turn : turns.subspan(1)) {
    for (Point from = path_.back(); !via.empty() && lies_between(via.front(), from, turn);
         via = via.subspan(1)) {
      from = via.front();
      if (from != path_.back() && from != turn) {
        path_.push_back(from);
      }
    }
    path_.push_back(turn);
  }
}

bool PathRepair::settle_regions(OverheadBudget& overhead) {
  const LiveRegions* const regions = solver_->regions();
  if (regions == nullptr) {
    return true;
  }
  closings_ = closings_.value_or(regions->closings());
  return regions->recount(*closings_, overhead);
}

std::optional<bool> PathRepair::is_reachable(OverheadBudget& overhead) {
  if (!is_open(query_.start) || !solver_->graph().lattice().is_flat_square()) {
    return true;
  }
  if (!settle_regions(overhead)) {
    return std::nullopt;
  }
  if (!scan_) {
    scan_.emplace(solver_->graph(), solver_->regions());
    itinerary_ == nullptr ? scan_->start(query_.start, {&query_.goal, 1}, 0, 0)
                          : scan_->start(query_.start, itinerary_->goals, itinerary_->within, 0);
  }
  return scan_->advance(overhead) ? std::optional(!scan_->cells().empty()) : std::nullopt;
}

bool PathRepair::is_open(Point cell) const { return solver_->graph().open().test(cell); }

bool PathRepair::are_waypoints_open() const {
  return itinerary_ == nullptr ||
         std::ranges::all_of(itinerary_->via, [this](Point cell) { return is_open(cell); });
}

std::size_t PathRepair::first_broken_point() const {
  // A path between cell corners may end on the edge of a new wall, and still have legal segments.
  if (!is_open(query_.start) ||
      (solver_->is_in_plane() && !(is_open(query_.goal) && are_waypoints_open()))) {
    return 0;
  }
  std::size_t place = checked_ + 1;
  while (place < path_.size() && is_legal(*solver_, path_[place - 1], path_[place])) {
    ++place;
  }
  return place;
}

Status PathRepair::repair_next() {
  const std::size_t broken = first_broken_point();
  if (broken == path_.size()) {
    return path_status_;
  }
  if (solver_->is_in_plane()) {  // A path in the plane turns at corners, not at cells.
    return begin_again();
  }
  gap_last_ = broken;
  while (gap_last_ < path_.size() && !is_open(path_[gap_last_])) {
    ++gap_last_;
  }
  if (broken == 0 || gap_last_ == path_.size() || !are_waypoints_open()) {
    return begin_again();
  }
  checked_ = gap_first_ = broken - 1;
  gap_itinerary_.goals.assign(1, path_[gap_last_]);
  start_solver({path_[gap_first_], path_[gap_last_]}, PathEnd::goal,
               itinerary_ == nullptr ? nullptr : &gap_itinerary_);
  return Status::searching;
}

Status PathRepair::stop() {
  const Status status = solver_->stop();
  if (!has_map_changed_) {
    return status;
  }
  if (!is_open(query_.start) || aim_ == PathEnd::goal) {
    path_.clear();
    const Status if_start_is_open =
        itinerary_ != nullptr || is_open(query_.goal) ? Status::gave_up : Status::goal_blocked;
    return is_open(query_.start) ? if_start_is_open : Status::start_blocked;
  }
  if (const PathView turns = solver_->path(PathForm::turns); path_.empty()) {
    set_path(turns);
  }
  path_.resize(first_broken_point());
  return itinerary_ == nullptr && path_.back() == query_.goal ? Status::found : Status::partial;
}

}  // namespace gridpath
