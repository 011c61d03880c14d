#include "gridpath/engine/pursuit.hpp"

#include <algorithm>
#include <utility>

#include "gridpath/grid/course.hpp"
#include "gridpath/grid/live_regions.hpp"
#include "gridpath/search/line_of_sight.hpp"
#include "gridpath/search/plane_sight.hpp"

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

}  // namespace

void Pursuit::clear() {
  has_begun_again_ = is_disturbed_ = false;
  calls_ = 0;
  last_call_ = Solver::unlimited;
  earlier_ = latest_ = {};
  draft_.clear();
}

void Pursuit::start(Solver& solver, Query query, Aim aim, const Course* course) {
  solver_ = &solver;
  course_ = course;
  query_ = query;
  aim_ = aim;
  solver.start(query, aim, course);
}

void Pursuit::note_change(Solver& solver, bool is_new) {
  solver_ = &solver;
  is_disturbed_ = true;
  if (is_new) {  // The calls that another algorithm needed are no measure for this one.
    calls_ = 0;
    last_call_ = Solver::unlimited;
  }
  if (calls_ == 0 || !std::exchange(has_begun_again_, true)) {
    begin_again();
    earlier_ = {};
  }
}

void Pursuit::ask(Query query, Aim aim) {
  earlier_ = counters();
  latest_ = {};
  solver_->start(query, aim, course_);
}

Status Pursuit::begin_again() {
  draft_.clear();
  is_disturbed_ = false;
  ask(query_, aim_);
  return Status::searching;
}

Counters Pursuit::counters() const {
  return {earlier_.expanded + latest_.expanded, earlier_.generated + latest_.generated};
}

Status Pursuit::advance(std::uint64_t budget, std::uint64_t limit) {
  budget = ++calls_ > last_call_ ? limit : std::min(budget, limit);
  while (true) {
    const std::uint64_t before = latest_.expanded;
    Status status = solver_->advance(budget);
    latest_ = solver_->counters();
    if (status == Status::searching || !is_disturbed_) {
      return status;
    }
    budget -= std::min(budget, latest_.expanded - before);
    last_call_ = std::min(last_call_, (4 * calls_) + 16);
    status = take_result(status);
    if (status != Status::searching) {
      return status;
    }
  }
}

/// A search that failed may have passed a door before it opened. With the regions settled, asking
/// again takes no time unless there is a way.
Status Pursuit::take_result(Status status) {
  const bool is_whole = draft_.empty();
  const bool may_reach = status == Status::found || course_ != nullptr || is_reachable();
  const bool is_final_partial = is_whole && status == Status::partial && !may_reach;
  if (status != Status::found && !is_final_partial) {
    return begin_again();
  }
  const PathView turns = solver_->path(PathForm::turns);
  if (is_whole) {
    draft_.assign(turns.begin(), turns.end());
    draft_status_ = status;
  } else {
    const auto gap = draft_.erase(draft_.begin() + static_cast<std::ptrdiff_t>(gap_first_),
                                  draft_.begin() + static_cast<std::ptrdiff_t>(gap_last_) + 1);
    draft_.insert(gap, turns.begin(), turns.end());
  }
  return mend_next();
}

bool Pursuit::is_reachable() const {
  if (solver_->regions() == nullptr) {
    return true;
  }
  solver_->regions()->settle();
  return solver_->regions()->may_connect(query_.start, query_.goal);
}

/// A path in the plane may end on the edge of a cell that has closed.
bool Pursuit::are_stops_open() const {
  const auto is_open = [this](Point cell) { return solver_->graph().open().test(cell); };
  return is_open(query_.goal) && (course_ == nullptr || std::ranges::all_of(course_->via, is_open));
}

std::size_t Pursuit::first_break() const {
  if (!solver_->graph().open().test(query_.start) ||
      (solver_->is_in_plane() && !are_stops_open())) {
    return 0;
  }
  std::size_t place = 1;
  while (place < draft_.size() && is_legal(*solver_, draft_[place - 1], draft_[place])) {
    ++place;
  }
  return place;
}

Status Pursuit::mend_next() {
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
  if (broken == 0 || course_ != nullptr || gap_last_ == draft_.size()) {
    return begin_again();
  }
  gap_first_ = broken - 1;
  ask({draft_[gap_first_], draft_[gap_last_]}, Aim::goal);
  return Status::searching;
}

Status Pursuit::stop() {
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
    draft_.assign(turns.begin(), turns.end());
  }
  draft_.resize(first_break());
  return course_ == nullptr && draft_.back() == query_.goal ? Status::found : Status::partial;
}

}  // namespace gridpath
