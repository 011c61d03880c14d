#include "api/solver_selector.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "algorithms/astar/solvers.hpp"
#include "api/wrapper_solvers.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

bool reads_before(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

}  // namespace

bool OccupiedMap::has_other_walls(std::vector<Point> walls) const {
  sort_range(walls, reads_before);
  return map_ && walls != walls_;
}

const PreparedMap& OccupiedMap::follow(const PreparedMap& shared, std::vector<Point> walls) {
  sort_range(walls, reads_before);
  std::vector<Point> toggled;
  std::ranges::set_symmetric_difference(walls, walls_, std::back_inserter(toggled), reads_before);
  walls_ = std::move(walls);
  if (map_ && lacks_links_of(shared)) {
    map_.reset();
  }
  if (map_ && map_->choice().has(Feature::update)) {
    change(shared, toggled);
  } else if (!map_ || !toggled.empty()) {
    copy(shared);
  }
  return *map_;
}

const PreparedMap& OccupiedMap::catch_up(const PreparedMap& shared) {
  lacks_links_of(shared) ? copy(shared) : change(shared, {});
  return *map_;
}

bool OccupiedMap::lacks_links_of(const PreparedMap& shared) const {
  return shared.choice().rules().links != nullptr && map_->choice().rules().links == nullptr;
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
      use_ == For::algorithm
          ? usual
          : AlgorithmChoice(shared.picked().algorithm().fallback, usual.rules(), usual.spelling());
  PrepareOptions options = shared.options();
  options.expected_queries =
      0;  // Under "auto", no index is built for a map that units keep changing.
  map_ = std::make_unique<PreparedMap>(std::move(grid), std::move(choice), std::move(options));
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
  if (shared.choice().rules().links != nullptr) {
    map->follow(std::span(areas).first(areas.size() - toggled.size()));  // Links may have changed.
  }
  map_ = std::move(map);
  changes_seen_ = shared.changes();
}

bool SolverSelector::SolverSet::use(const std::shared_ptr<Index>& next) {
  if (index == next) {
    return false;
  }
  std::unique_ptr<Solver> fresh = next->make_solver();
  waypoints.reset();
  guided.reset();
  astar.reset();
  general_astar.reset();
  direct = std::move(fresh);
  index = next;
  return true;
}

bool SolverSelector::needs_general_astar(const Solver& solver) const {
  if (itinerary_->leaves_wall_of != nullptr) {
    return true;
  }
  const bool has_goals = itinerary_->goals.size() > 1 || itinerary_->within > 0;
  return itinerary_->via.empty() ? has_goals && !solver.takes_goals()
                                 : has_goals || shared_->choice().rules().turn_cost > 0;
}

bool SolverSelector::needs_astar() const {
  const AlgorithmChoice& picked = map_->picked();
  return (options_->partial && !picked.has(Feature::partial)) ||
         (options_->observer != nullptr && !picked.has(Feature::trace)) ||
         (options_->max_expanded != Solver::unlimited && !picked.has(Feature::slice));
}

bool SolverSelector::has_fallback() const {
  return !shared_->picked().algorithm().fallback.empty();
}

bool SolverSelector::guides_round_units() const {
  const AlgorithmChoice& picked = shared_->picked();
  return picked.algorithm().guides_fallback ||
         (has_fallback() && picked.promise().quality == Quality::none);
}

void SolverSelector::reset() {
  map_ = shared_;
  uses_fallback_ = is_astar_ = false;
}

void SolverSelector::select(const std::vector<Point>& occupied, bool may_wait) {
  uses_fallback_ = !occupied.empty() &&
                   (guides_round_units() ||
                    (has_fallback() && !may_wait && occupied_map_.has_other_walls(occupied)));
  map_ = occupied.empty() ? shared_ : &chosen_copy().follow(*shared_, occupied);
  choose_solver();
}

bool SolverSelector::catch_up() {
  if (map_ != shared_) {
    map_ = &chosen_copy().catch_up(*shared_);
  }
  return choose_solver();
}

bool SolverSelector::choose_solver() {
  SolverSet& solvers =
      map_ == shared_ ? shared_solvers_ : (uses_fallback_ ? fallback_solvers_ : occupied_solvers_);
  const bool is_guided = uses_fallback_ && guides_round_units();
  const bool is_new =
      solvers.use(map_->index()) || (is_guided && guide_index_.lock() != shared_->index());
  solver_ = is_guided ? &guided_on(solvers) : solvers.direct.get();
  const bool lacks_feature = needs_astar();
  if (lacks_feature) {
    solver_ = &astar_on(solvers);
  }
  const bool is_general = needs_general_astar(*solver_);
  if (is_general) {
    if (!solvers.general_astar) {
      solvers.general_astar =
          make_general_astar(solver_->graph(), solver_->regions(), map_->picked().astar_order());
    }
    solver_ = solvers.general_astar.get();
  }
  is_astar_ = lacks_feature || (is_general && !map_->picked().is_astar());
  solver_->observe(options_->observer);
  if (!is_general && !itinerary_->via.empty()) {
    if (!solvers.waypoints || solvers.waypoint_legs != solver_) {
      solvers.waypoints = std::make_unique<WaypointSolver>(*solver_);
      solvers.waypoint_legs = solver_;
    }
    solver_ = solvers.waypoints.get();
  }
  return is_new;
}

Solver& SolverSelector::astar_on(SolverSet& solvers) const {
  if (!solvers.astar) {
    const SearchOrder order = map_->picked().astar_order();
    const auto* const online = dynamic_cast<const OnlineIndex*>(solvers.index.get());
    solvers.astar = online != nullptr
                        ? make_astar_solver(*online, order)
                        : make_general_astar(solver_->graph(), solver_->regions(), order);
  }
  return *solvers.astar;
}

Solver& SolverSelector::guided_on(SolverSet& solvers) {
  shared_solvers_.use(shared_->index());
  if (!solvers.guided || guide_index_.lock() != shared_solvers_.index) {
    solvers.waypoints.reset();
    solvers.guided = shared_->picked().algorithm().guides_fallback
                         ? shared_solvers_.index->make_guided_solver(*solvers.index)
                         : std::make_unique<DetourSolver>(*shared_solvers_.direct, *solvers.direct);
    guide_index_ = shared_solvers_.index;
  }
  return *solvers.guided;
}

Preparation SolverSelector::prepare(const std::vector<Point>& occupied) {
  if (map_ != shared_ && has_fallback()) {
    fallback_solvers_.use(fallback_map_.follow(*shared_, occupied).index());
  }
  return (uses_fallback_ ? shared_ : map_)->preparation();
}

std::string_view SolverSelector::resolved() const {
  return is_astar_ ? "astar" : (guides_round_units() ? shared_ : map_)->picked().resolved();
}

}  // namespace gridpath
