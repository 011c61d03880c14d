#include "multiagent/crowd/routing/route_search.hpp"

#include <algorithm>
#include <utility>

#include "multiagent/crowd/moving/progress.hpp"
#include "multiagent/crowd/routing/orders.hpp"

namespace gridpath::multiagent {
namespace {

constexpr Length last_resort = Length{1} << 48;
/// Passing a closed door costs at least this many ticks, so even one just closed is avoided.
constexpr Tick least_wait = 4;

constexpr int detour_penalty = 8;
constexpr std::uint64_t expansions_for_a_detour = 120;
constexpr std::size_t longest_detour = 12;

Length length_of_step(const MoveGraph& graph, Point from, Point to) {
  return octile_length(graph.lattice().is_flat_square() ? to - from
                                                        : graph.lattice().steps_between(from, to));
}

}  // namespace

void RouteSearch::start(const Unit& unit, const RouteQuery& query) {
  if (++stamp_ > stamp_mask) {
    nodes_.reset_to_zero();
    stamp_ = 1;
  }
  unit_ = unit.id;
  query_ = query;
  ends_ = query.end == RouteQuery::End::cell
              ? query.area
              : query.area.grown(unit.traits.size, 1, crowd_->map.extent());
  heuristic_.emplace(unit.open_door_moves.graph());
  reach(query.start, query.start, 0);
  open_.reset({estimate(unit, query.start), pack(query.start), 0});
}

void RouteSearch::reach(Point at, Point parent, Length cost) {
  Node& node = nodes_[index_of(at)];
  const bool was_reached = node.stamp == stamp_ ? node.was_reached != 0 : node.stamp == stamp_ - 1;
  node = {cost, pack(parent), stamp_ & stamp_mask, 0, was_reached ? 1U : 0U};
}

Status RouteSearch::advance(TickBudget& budget, std::uint64_t most) {
  const Unit& unit = crowd_->units[unit_];
  while (!open_.empty()) {
    const OpenEntry best = open_.pop();
    if (nodes_[index_of(best.at)].is_closed != 0) {
      continue;
    }
    if (may_end_at(unit, best.at)) {
      end_ = best.at;
      return Status::found;
    }
    if (most-- == 0) {
      return Status::gave_up;
    }
    if (!budget.take_one()) {
      open_.push(best);
      return Status::searching;
    }
    expand(unit, best.at);
  }
  return Status::no_path;
}

bool RouteSearch::may_end_at(const Unit& unit, Point at) const {
  if (query_.end == RouteQuery::End::cell) {
    return at == query_.area.first;
  }
  if (query_.end == RouteQuery::End::reachable_place && nodes_[index_of(at)].was_reached == 0) {
    return false;
  }
  const Area area = unit.area_at(at);
  if (!query_.seeks_place() && !unit.is_beside(at, query_.area)) {
    return false;
  }
  return query_.end == RouteQuery::End::side ||
         (unit.open_door_moves.graph().open().test(at) &&
          crowd_->places.other_than(unit.id, area) == nobody &&
          (query_.seeks_place()
               ? !any_point_of(area,
                               [&](Point cell) { return crowd_->map.doors_open().is_barred(cell); })
               : crowd_->resting_at(unit, at) == nobody));
}

Length RouteSearch::estimate(const Unit& unit, Point from) const {
  if (query_.seeks_place() || !heuristic_) {
    return manhattan(unit.at - from);  // Of equally near places, the unit gets one on its side.
  }
  // Door and unit penalties are only guesses, so the heuristic may be inflated for speed.
  const Length least = (*heuristic_)(from, ends_.nearest_to(from));
  return query_.will_wait && (query_.unit_penalty > 0 || crowd_->map.has_doors())
             ? least + (least / 2)
             : least;
}

Length RouteSearch::penalties(const Unit& unit, Point from, Point to) const {
  Length penalty = 0;
  if (!unit.moves.graph().has_step(from, to) ||
      (!query_.seeks_place() && !unit.moves.allows(from, to))) {
    const DynamicMap& map = crowd_->map;
    const Tick closed =
        map.ticks_closed(unit.area_at(from).grown(1, 1, map.extent()), crowd_->tick);
    penalty += ((least_wait + closed) * straight_length) + (query_.will_wait ? 0 : last_resort);
  }
  const auto is_obstacle = [&](UnitId id) {
    const Unit& other = crowd_->units[id];
    return id != unit.id &&
           (other.is_resting() || other.traits.period > unit.traits.period || is_stalled(other));
  };
  if (query_.unit_penalty > 0 &&
      crowd_->traffic.standing().find(unit.area_at(to), is_obstacle) != nobody) {
    penalty += query_.unit_penalty * fixed_point_step_cost(unit.open_door_moves.graph(), from, to);
  }
  return penalty;
}

void RouteSearch::expand(const Unit& unit, Point at) {
  Node& node = nodes_[index_of(at)];
  node.is_closed = 1;
  const bool seeks_place = query_.seeks_place();
  const bool shuns_area = !seeks_place && query_.end != RouteQuery::End::cell;
  const MoveGraph& graph = unit.open_door_moves.graph();
  const auto try_cell = [&](Point to) {
    const Node& next = nodes_[index_of(to)];
    Length cost = node.cost + (seeks_place ? length_of_step(graph, at, to)
                                           : fixed_point_step_cost(graph, at, to));
    if ((next.stamp == stamp_ && (next.is_closed != 0 || cost >= next.cost)) ||
        (shuns_area && unit.area_at(to).overlaps(query_.area))) {
      return;
    }
    cost += seeks_place && graph.has_one_way_steps() ? penalties(unit, to, at)
                                                     : penalties(unit, at, to);
    if (next.stamp != stamp_ || cost < next.cost) {
      reach(to, at, cost);
      open_.push({cost + estimate(unit, to), pack(to), 0});
    }
  };
  // The search for a cell to stop on runs against the steps from the goal. It passes through idle
  // units, so units can gather round one.
  seeks_place ? graph.for_each_neighbour(at, Flow::to, try_cell)
              : unit.open_door_moves.for_each_neighbour(at, Flow::from, try_cell);
}

void RouteSearch::prepend_to(Route& route) const {
  for (Point at = end_; at != query_.start;) {
    at = nodes_[index_of(at)].parent;
    route.prepend(at);
  }
}

void Detours::review(TickBudget& budget) {
  for (Unit& unit : crowd_->free_units()) {
    if (budget.is_spent()) {
      return;
    }
    if (unit.open_steps() < 2 || crowd_->goes_round_units(unit) || unit.request.is_crowded_out ||
        unit.progress.verdict != JamVerdict::none) {
      continue;
    }
    for (const Point ahead : {unit.route[1], unit.route[2]}) {
      if (is_worth_avoiding(unit, ahead)) {
        if (std::exchange(unit.progress.tried_detour_at, ahead) != ahead) {
          bend(unit, budget);
        }
        break;
      }
    }
  }
}

bool Detours::is_worth_avoiding(const Unit& unit, Point cell) const {
  return crowd_->traffic.standing().find(unit.area_at(cell), [&](UnitId id) {
    const Unit& other = crowd_->units[id];
    const bool can_trade =
        can_trade_places(unit, other) && (other.order.gathers || other.place != other.order.goal);
    return id != unit.id && !can_trade &&
           (other.is_resting() || other.traits.period > unit.traits.period);
  }) != nobody;
}

void Detours::bend(Unit& unit, TickBudget& budget) {
  const std::size_t last = std::min(unit.open_steps(), longest_detour + unit.traits.size);
  std::size_t joint = std::min<std::size_t>(last, 3 + (2 * unit.traits.size));
  while (joint < last && is_worth_avoiding(unit, unit.route[joint])) {
    ++joint;
  }
  search_.start(unit,
                {unit.at, RouteQuery::End::cell, square_at(unit.route[joint], 1), detour_penalty});
  if (search_.advance(budget, expansions_for_a_detour * unit.traits.size) == Status::found) {
    unit.route.drop_first(joint);
    search_.prepend_to(unit.route);
  }
}

}  // namespace gridpath::multiagent
