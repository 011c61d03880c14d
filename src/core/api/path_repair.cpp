#include "api/path_repair.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "grid/course.hpp"
#include "grid/live_regions.hpp"
#include "search/line_of_sight.hpp"
#include "search/plane_sight.hpp"

namespace gridpath {
namespace {

bool is_legal(const Solver& solver, Point from, Point to) {
  if (solver.is_in_plane()) {
    return sees_in_plane(solver.graph().open(), from, to);
  }
  if (solver.is_any_angle()) {
    return in_sight(solver.graph().open(), from, to);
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

/// Doubles a budget so many times, as far as that is possible.
std::uint64_t doubled(std::uint64_t budget, std::uint64_t times) {
  budget = std::max<std::uint64_t>(budget, 1);
  return std::cmp_less(times, std::countl_zero(budget)) ? budget << times : Solver::unlimited;
}

}  // namespace

void PathRepair::clear() {
  has_begun_again_ = is_disturbed_ = false;
  calls_ = 0;
  last_call_ = Solver::unlimited;
  earlier_ = latest_ = {};
  draft_.clear();
  closings_.reset();
  scan_.reset();
}

void PathRepair::start(Solver& solver, Query query, Aim aim, const Course* course) {
  solver_ = &solver;
  course_ = course;
  query_ = query;
  aim_ = aim;
  solver.start(query, aim, course);
}

void PathRepair::note_change(Solver& solver, bool is_new) {
  solver_ = &solver;
  is_disturbed_ = true;
  checked_ = 0;
  if (is_new) {  // The calls that another algorithm needed are no measure for this one.
    calls_ = 0;
    last_call_ = Solver::unlimited;
  }
  if (calls_ == 0 || !std::exchange(has_begun_again_, true)) {
    begin_again();
    earlier_ = {};
  }
}

void PathRepair::ask(Query query, Aim aim, const Course* course) {
  closings_.reset();
  scan_.reset();
  earlier_ = counters();
  latest_ = {};
  solver_->start(query, aim, course);
}

Status PathRepair::begin_again() {
  draft_.clear();
  is_disturbed_ = false;
  ask(query_, aim_, course_);
  return Status::searching;
}

Counters PathRepair::counters() const {
  return {earlier_.expanded + latest_.expanded, earlier_.generated + latest_.generated};
}

Status PathRepair::advance(std::uint64_t budget, std::uint64_t limit) {
  budget = ++calls_ > last_call_ ? doubled(budget, calls_ - last_call_) : budget;
  // A call without a budget goes on to the limit, whatever upkeep that takes.
  const bool is_whole = budget == Solver::unlimited;
  Upkeep upkeep(budget);
  budget = std::min(budget, limit);
  while (true) {
    const std::uint64_t before = latest_.expanded;
    const Status status = solver_->advance(budget);
    latest_ = solver_->counters();
    budget -= std::min(budget, latest_.expanded - before);
    if (status == Status::searching && is_whole && budget > 0) {
      continue;
    }
    if (status == Status::searching || !is_disturbed_) {
      return status;
    }
    const std::optional<Status> outcome = take_result(status, upkeep);
    if (outcome) {
      last_call_ = std::min(last_call_, (4 * calls_) + 16);
    }
    if (outcome != Status::searching) {
      return outcome.value_or(Status::searching);
    }
  }
}

/// A search that failed may have passed a door before it opened. With the regions settled, asking
/// again takes no time unless there is a way.
std::optional<Status> PathRepair::take_result(Status status, Upkeep& upkeep) {
  if (status == Status::no_path && !settle_regions(upkeep)) {
    return std::nullopt;
  }
  if (status == Status::partial) {
    const std::optional<bool> may_reach = is_reachable(upkeep);
    if (may_reach != false) {
      return may_reach ? std::optional(begin_again()) : std::nullopt;
    }
  } else if (status != Status::found) {
    return begin_again();
  }
  const PathView turns = solver_->path(PathForm::turns);
  if (draft_.empty()) {
    take_draft(turns);
    draft_status_ = status;
  } else {
    const auto gap = draft_.erase(draft_.begin() + static_cast<std::ptrdiff_t>(gap_first_),
                                  draft_.begin() + static_cast<std::ptrdiff_t>(gap_last_) + 1);
    draft_.insert(gap, turns.begin(), turns.end());
  }
  return mend_next();
}

/// The cells to pass become points of the draft, so that no mended leg leaves one out.
void PathRepair::take_draft(PathView turns) {
  std::span<const Point> via;
  if (course_ != nullptr && !solver_->is_in_plane()) {
    via = course_->via;
  }
  checked_ = 0;
  draft_.assign(1, turns.front());
  for (const Point turn : turns.subspan(1)) {
    for (Point from = draft_.back(); !via.empty() && lies_between(via.front(), from, turn);
         via = via.subspan(1)) {
      from = via.front();
      if (from != draft_.back() && from != turn) {
        draft_.push_back(from);
      }
    }
    draft_.push_back(turn);
  }
}

bool PathRepair::settle_regions(Upkeep& upkeep) {
  const LiveRegions* const regions = solver_->regions();
  if (regions == nullptr) {
    return true;
  }
  closings_ = closings_.value_or(regions->closings());
  return regions->settle(*closings_, upkeep);
}

std::optional<bool> PathRepair::is_reachable(Upkeep& upkeep) {
  if (!settle_regions(upkeep)) {
    return std::nullopt;
  }
  if (!scan_) {
    scan_.emplace(solver_->graph(), solver_->regions());
    course_ == nullptr ? scan_->start(query_.start, {&query_.goal, 1}, 0, 0)
                       : scan_->start(query_.start, course_->goals, course_->within, 0);
  }
  return scan_->advance(upkeep) ? std::optional(!scan_->cells().empty()) : std::nullopt;
}

/// A path in the plane may end on the edge of a cell that has closed.
bool PathRepair::are_stops_open() const {
  const auto is_open = [this](Point cell) { return solver_->graph().open().test(cell); };
  return is_open(query_.goal) && (course_ == nullptr || std::ranges::all_of(course_->via, is_open));
}

std::size_t PathRepair::first_break() const {
  if (!solver_->graph().open().test(query_.start) ||
      (solver_->is_in_plane() && !are_stops_open())) {
    return 0;
  }
  std::size_t place = checked_ + 1;
  while (place < draft_.size() && is_legal(*solver_, draft_[place - 1], draft_[place])) {
    ++place;
  }
  return place;
}

Status PathRepair::mend_next() {
  const std::size_t broken = first_break();
  if (broken == draft_.size()) {
    return draft_status_;
  }
  if (solver_->is_in_plane()) {  // Its bends are no cells to search between.
    return begin_again();
  }
  gap_last_ = broken;
  while (gap_last_ < draft_.size() && !solver_->graph().open().test(draft_[gap_last_])) {
    ++gap_last_;
  }
  const auto is_open = [this](Point cell) { return solver_->graph().open().test(cell); };
  if (broken == 0 || gap_last_ == draft_.size() ||
      (course_ != nullptr && !std::ranges::all_of(course_->via, is_open))) {
    return begin_again();
  }
  checked_ = gap_first_ = broken - 1;
  gap_course_.goals.assign(1, draft_[gap_last_]);
  ask({draft_[gap_first_], draft_[gap_last_]}, Aim::goal,
      course_ == nullptr ? nullptr : &gap_course_);
  return Status::searching;
}

Status PathRepair::stop() {
  const Status status = solver_->stop();
  if (!is_disturbed_) {
    return status;
  }
  const BitMatrix& open = solver_->graph().open();
  if (!open.test(query_.start) || aim_ == Aim::goal) {
    draft_.clear();
    const Status if_start_is_open =
        course_ != nullptr || open.test(query_.goal) ? Status::gave_up : Status::goal_blocked;
    return open.test(query_.start) ? if_start_is_open : Status::start_blocked;
  }
  if (const PathView turns = solver_->path(PathForm::turns); draft_.empty()) {
    take_draft(turns);
  }
  draft_.resize(first_break());
  return course_ == nullptr && draft_.back() == query_.goal ? Status::found : Status::partial;
}

}  // namespace gridpath
