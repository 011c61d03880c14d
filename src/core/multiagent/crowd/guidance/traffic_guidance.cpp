#include "multiagent/crowd/guidance/traffic_guidance.hpp"

#include <algorithm>

namespace gridpath::multiagent {
namespace {

/// A step onto a cell where another unit rests, or where a slower one stands, counts as this many
/// steps.
constexpr double resting_factor = 9;
/// A window is made again after this many ticks, or once its unit is halfway to its edge.
constexpr Tick window_lifetime = 20;

/// Returns how many of the first steps of the unit's route keep inside its window, clear of the
/// edge, and are neither links nor steps across the map's edge.
std::size_t steps_in_window(const Unit& unit) {
  const Route& route = unit.route;
  std::size_t steps = 0;
  for (; steps < route.steps(); ++steps) {
    const Point offset = route[steps + 1] - route[steps];
    if (longer_side(route[steps + 1] - unit.at) >= CostWindow::radius || longer_side(offset) != 1 ||
        !unit.moves.graph().moves(route[steps]).has(direction_of(offset))) {
      break;
    }
  }
  return steps;
}

/// True if a unit that `passer` would go round rests on the cell, or is slow and stands on it.
bool is_taken_by_a_resting_unit(const CrowdState& crowd, Point cell, const Unit& passer) {
  // A unit at rest has claimed its cell. Far fewer cells are claimed than stood on.
  const UnitId owner = crowd.has_slow_units ? crowd.traffic.standing_on(cell) : crowd.places[cell];
  return owner != nobody && passer.goes_round(crowd.units[owner]);
}

}  // namespace

void CostWindow::lead(Route& route, Point from) const {
  std::array<PackedPoint, side * side> cells;
  std::size_t count = 0;
  for (Point at = from; at != exit_; at = at + step(directions_[place_of(at)])) {
    cells[count++] = pack(at);
  }
  route.drop_first(route.steps() - steps_after_exit_);
  while (count > 0) {
    route.prepend(cells[--count]);
  }
}

void TrafficGuidance::update() {
  if (!crowd_->flows) {
    return;
  }
  windows_.resize(crowd_->units.size());
  for (UnitId id = 0; id < windows_.size(); ++id) {
    Unit& unit = crowd_->units[id];
    CostWindow& window = windows_[id];
    if (!unit.is_free() || unit.route.steps() == 0 || unit.is_shut_out()) {
      window.is_current_ = false;
      crowd_->flows->count(id, {});
    } else if (!fits(window, unit)) {
      renew(window, unit);
    }
  }
}

bool TrafficGuidance::fits(const CostWindow& window, const Unit& unit) const {
  const Point middle = window.corner_ + Point{CostWindow::radius, CostWindow::radius};
  const Route& route = unit.route;
  return window.is_current_ && window.routes_ == unit.routes &&
         window.changes_ == crowd_->map.now().changes().count() &&
         crowd_->tick - window.made_at_ < window_lifetime &&
         longer_side(unit.at - middle) < CostWindow::radius / 2 &&
         route.steps() >= window.steps_after_exit_ &&
         route[route.steps() - window.steps_after_exit_] == window.exit_;
}

void TrafficGuidance::renew(CostWindow& window, Unit& unit) {
  Route& route = unit.route;
  const std::size_t steps = steps_in_window(unit);
  window.corner_ = unit.at - Point{CostWindow::radius, CostWindow::radius};
  window.exit_ = route[steps];
  window.steps_after_exit_ = route.steps() - steps;
  window.routes_ = unit.routes;
  window.changes_ = crowd_->map.now().changes().count();
  window.made_at_ = crowd_->tick;
  // The part of the route that is planned again must not make its own cells dearer.
  crowd_->flows->count(unit.id, route.last_first().first(window.steps_after_exit_ + 1));
  fill(window, unit);
  window.is_current_ = window.cost_from(unit.at) < wall;
  if (window.is_current_) {
    window.lead(route, unit.at);
  }
  crowd_->flows->count(unit.id, route.last_first());
}

/// Runs Dijkstra's algorithm from the exit, against the steps and within the window.
void TrafficGuidance::fill(CostWindow& window, const Unit& unit) {
  constexpr Extent square{CostWindow::side, CostWindow::side};
  const MoveGraph& graph = unit.moves.graph();
  const RouteFlows& flows = *crowd_->flows;
  const std::span arrivals = graph.moves_for(Flow::to);
  std::array<double, square.cell_count()> costs;
  costs.fill(wall);
  costs[window.place_of(window.exit_)] = 0;
  open_.reset({key_of(0.0), pack(window.exit_), 0}, level_step_cost(graph, unit.at));
  const auto is_live = [&](const OpenEntry& entry) {
    return key_of(costs[window.place_of(entry.at)]) == entry.key;
  };
  graph.with_step_costs([&](auto step_cost) {
    for (OpenEntry entry{}; open_.pop(entry, is_live);) {
      const Point at = entry.at;
      const CellIndex cell = graph.extent().index_of(at);
      const double so_far = costs[window.place_of(at)];
      const double rest = is_taken_by_a_resting_unit(*crowd_, at, unit) ? resting_factor : 1;
      for (const Direction back : arrivals[cell]) {
        const Point from = at + step(back);
        if (!square.contains(from - window.corner_) || unit.moves.meets_bar(from, at)) {
          continue;
        }
        const Direction forth = opposite(back);
        const double cost = so_far + (step_cost(graph.neighbour(cell, back), cell, forth) *
                                      flows.factor(cell, forth) * rest);
        if (const std::size_t place = window.place_of(from); cost < costs[place]) {
          costs[place] = cost;
          window.directions_[place] = forth;
          open_.push({key_of(cost), pack(from), 0}, cost);
        }
      }
    }
  });
  std::ranges::transform(costs, window.costs_.begin(),
                         [](double cost) { return static_cast<float>(cost); });
}

}  // namespace gridpath::multiagent
