#include "api/waypoint_solver.hpp"

#include <algorithm>
#include <cmath>

#include "grid/course.hpp"
#include "grid/live_regions.hpp"
#include "grid/move_graph.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

std::uint64_t sum_if_known(std::uint64_t one, std::uint64_t other) {
  return one == Counters::unknown || other == Counters::unknown ? Counters::unknown : one + other;
}

}  // namespace

Status WaypointSolver::screen_course() {
  const auto is_open = [this](Point cell) { return graph().open().test(cell); };
  const auto is_joined = [this](Point cell) {
    return regions() == nullptr || regions()->may_connect(query().start, cell);
  };
  if (!std::ranges::all_of(course()->via, is_open) || !is_open(query().goal)) {
    return Status::goal_blocked;
  }
  return std::ranges::all_of(course()->via, is_joined) && is_joined(query().goal)
             ? Status::searching
             : Status::no_path;
}

void WaypointSolver::begin() {
  leg_ = 0;
  route_.clear();
  route_.push_back(end_for(query().start));
  start_leg(query().start);
}

void WaypointSolver::start_leg(Point from) {
  earlier_ = counters();
  runner_->start({from, leg_ < course()->via.size() ? course()->via[leg_] : query().goal});
}

Status WaypointSolver::search(std::uint64_t budget) {
  while (true) {
    const std::uint64_t before = counters().expanded;
    const Status status = runner_->advance(budget);
    tally() = {sum_if_known(earlier_.expanded, runner_->counters().expanded),
               sum_if_known(earlier_.generated, runner_->counters().generated)};
    if (status != Status::found) {
      return status;
    }
    take_leg();
    if (leg_ == course()->via.size()) {
      return Status::found;
    }
    budget -= std::min(budget, counters().expanded - before);
    ++leg_;
    start_leg(course()->via[leg_ - 1]);
  }
}

void WaypointSolver::take_leg() {
  const PathView turns = runner_->path(PathForm::turns);
  if (std::isnan(runner_->cost()) || turns.front() != route_.view().back()) {
    throw Error("the plugin's path for a leg is empty, leaves the map or has a gap",
                ErrorKind::plugin);
  }
  for (const Point turn : turns.subspan(1)) {
    is_any_angle() ? route_.push_back(turn) : route_.add_leg_to(turn);
  }
}

}  // namespace gridpath
