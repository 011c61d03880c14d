#include "api/detour_solver.hpp"

#include <algorithm>
#include <iterator>

#include "grid/move_graph.hpp"

namespace gridpath {

Status DetourSolver::solve_with(Solver& solver, Query ends) {
  const Status status = solver.solve(ends);
  tally().expanded += solver.counters().expanded;
  tally().generated += solver.counters().generated;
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

/// The stretch grows until the way round is under a quarter longer than it, so that the path does
/// not walk up to a long row of units and then along it.
bool DetourSolver::go_round(std::size_t& place) {
  constexpr std::size_t first_margin = 8;
  const std::size_t end = cells_.size() - 1;
  for (std::size_t margin = first_margin;; margin *= 4) {
    const std::size_t first = place - std::min(place, margin);
    std::size_t last = std::min(place + margin, end);
    while (!graph().open().test(cells_[last])) {  // The goal is open.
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

/// A detour may cross another part of the path, so each cell is left as on its last visit.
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

}  // namespace gridpath
