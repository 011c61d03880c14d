#include "api/solver_selector.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "algorithms/astar/solvers.hpp"
#include "api/wrapper_solvers.hpp"

namespace gridpath {
namespace {

bool reads_before(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

}  // namespace

bool OccupiedMap::has_other_walls(std::vector<Point> walls) const {
  std::ranges::sort(walls, reads_before);
  return map_ && walls != walls_;
}

const PreparedMap& OccupiedMap::follow(const PreparedMap& shared, std::vector<Point> walls) {
  std::ranges::sort(walls, reads_before);
  std::vector<Point> toggled;
  std::ranges::set_symmetric_difference(walls, walls_, std::back_inserter(toggled), reads_before);
  walls_ = std::move(walls);
  if (map_ && map_->choice().has(Feature::update)) {
    change(shared, toggled);
  } else if (!map_ || !toggled.empty()) {
    copy(shared);
  }
  return *map_;
}

void OccupiedMap::copy(const PreparedMap& shared) {
  map_.reset();
  Grid grid = shared.grid();
  grid.own_cells();
  for (const Point cell : walls_) {
    grid.set_cost(cell, wall);
  }
  const AlgorithmChoice& usual = shared.choice();
  AlgorithmChoice choice =
      algorithm_.empty() ? usual : AlgorithmChoice(algorithm_, usual.rules(), usual.spelling());
  map_ = std::make_unique<PreparedMap>(std::move(grid), std::move(choice), shared.options());
  changes_seen_ = shared.changes();
}

void OccupiedMap::change(const PreparedMap& shared, std::span<const Point> toggled) {
  std::vector<Area> areas;
  for (std::uint64_t seen = changes_seen_; seen != shared.changes();) {
    areas.push_back(shared.next_change(seen));
  }
  for (const Point cell : toggled) {
    areas.push_back(square_at(cell, 1));
  }
  // The copy is moved out, so that a cancelled build leaves no copy that lacks these changes.
  std::unique_ptr<PreparedMap> map = std::move(map_);
  map->set_costs(areas, [&](std::size_t, Point cell) {
    return std::ranges::binary_search(walls_, cell, reads_before) ? wall : shared.grid().cost(cell);
  });
  map_ = std::move(map);
  changes_seen_ = shared.changes();
}

bool SolverSelector::SolverSet::use(const std::shared_ptr<Index>& next) {
  if (index == next) {
    return false;
  }
  std::unique_ptr<Solver> fresh = next->make_solver();
  waypoints.reset();
  detours.reset();
  partial.reset();
  general_astar.reset();
  direct = std::move(fresh);
  index = next;
  return true;
}

bool SolverSelector::needs_general_astar() const {
  return itinerary_->goals.size() > 1 || itinerary_->within > 0 ||
         (!itinerary_->via.empty() && shared_->choice().rules().turn_cost > 0);
}

bool SolverSelector::needs_partial_solver() const {
  return options_->partial && !map_->choice().runs_with(Feature::partial, map_->grid());
}

bool SolverSelector::has_fallback() const {
  return !shared_->choice().algorithm().fallback.empty();
}

bool SolverSelector::takes_detours() const {
  return has_fallback() && shared_->choice().promise().quality == Quality::none;
}

void SolverSelector::reset() {
  map_ = shared_;
  uses_fallback_ = false;
}

void SolverSelector::select(const std::vector<Point>& occupied, bool may_wait) {
  uses_fallback_ =
      !occupied.empty() &&
      (takes_detours() || (has_fallback() && !may_wait && occupied_map_.has_other_walls(occupied)));
  map_ = occupied.empty() ? shared_ : &chosen_copy().follow(*shared_, occupied);
  choose_solver();
}

bool SolverSelector::catch_up() {
  if (map_ != shared_) {
    chosen_copy().catch_up(*shared_);
  }
  return choose_solver();
}

bool SolverSelector::choose_solver() {
  SolverSet& solvers =
      map_ == shared_ ? shared_solvers_ : (uses_fallback_ ? fallback_solvers_ : occupied_solvers_);
  const bool is_new = solvers.use(map_->index());
  solver_ = solvers.direct.get();
  if (uses_fallback_ && takes_detours()) {
    solver_ = &detours_on(solvers);
  } else if (needs_partial_solver() && !needs_general_astar()) {
    if (!solvers.partial) {
      solvers.partial = make_astar_solver(static_cast<const OnlineIndex&>(*solvers.index),
                                          map_->choice().astar_order());
    }
    solver_ = solvers.partial.get();
  }
  solver_->observe(options_->observer);
  if (needs_general_astar()) {
    if (!solvers.general_astar) {
      solvers.general_astar =
          make_general_astar(solver_->graph(), solver_->regions(), map_->choice().astar_order());
    }
    solver_ = solvers.general_astar.get();
    solver_->observe(options_->observer);
  } else if (!itinerary_->via.empty()) {
    if (!solvers.waypoints) {
      solvers.waypoints = std::make_unique<WaypointSolver>(*solver_);
    }
    solver_ = solvers.waypoints.get();
  }
  return is_new;
}

Solver& SolverSelector::detours_on(SolverSet& solvers) {
  shared_solvers_.use(shared_->index());
  if (!solvers.detours || guide_index_.lock() != shared_solvers_.index) {
    solvers.waypoints.reset();
    solvers.detours = std::make_unique<DetourSolver>(*shared_solvers_.direct, *solvers.direct);
    guide_index_ = shared_solvers_.index;
  }
  return *solvers.detours;
}

Preparation SolverSelector::prepare(const std::vector<Point>& occupied) {
  if (map_ != shared_ && has_fallback()) {
    fallback_solvers_.use(fallback_map_.follow(*shared_, occupied).index());
  }
  return (uses_fallback_ ? shared_ : map_)->preparation();
}

std::string_view SolverSelector::resolved() const {
  const PreparedMap& used = takes_detours() ? *shared_ : *map_;
  const bool lacks_goals =
      needs_general_astar() && !used.choice().runs_with(Feature::goals, used.grid());
  return lacks_goals || needs_partial_solver() ? "astar" : used.choice().resolved(used.grid());
}

}  // namespace gridpath
