#include "multiagent/crowd/routing/route_search.hpp"

#include <algorithm>
#include <utility>

#include "multiagent/crowd/moving/progress.hpp"

namespace gridpath::multiagent {
namespace {

constexpr Length last_resort = Length{1} << 48;
/// Passing a closed door costs at least this many ticks, so even one just closed is avoided.
constexpr Tick least_wait = 4;

constexpr int detour_penalty = 8;
constexpr std::uint64_t expansions_for_a_detour = 120;
constexpr std::size_t longest_detour = 12;

}  // namespace

void RouteSearch::start(const Unit& unit, const RouteQuery& query) {
  nodes_.forget_all();
  unit_ = unit.id;
  query_ = query;
  ends_ = query.end == RouteQuery::End::cell
              ? query.area
              : query.area.grown(unit.traits.size, 1, crowd_->map.extent());
  heuristic_.emplace(unit.open_door_moves.graph());
  nodes_.reach(index_of(query.start), query.start, 0);
  open_.reset({estimate(query.start), pack(query.start), 0});
}

void RouteSearch::archive(Archive& archive) {
  archive(unit_, query_, ends_, nodes_, open_);
  heuristic_.emplace(crowd_->units[unit_].open_door_moves.graph());
}

Status RouteSearch::advance(TickBudget& budget, std::uint64_t most) {
  const Unit& unit = crowd_->units[unit_];
  while (!open_.empty()) {
    const OpenEntry best = open_.pop();
    if (nodes_.is_closed(index_of(best.at))) {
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
  return unit.is_beside(at, query_.area) &&
         (query_.end == RouteQuery::End::side ||
          (unit.open_door_moves.graph().open().test(at) &&
           crowd_->places.other_than(unit.id, unit.area_at(at)) == nobody &&
           crowd_->resting_at(unit, at) == nobody));
}

Length RouteSearch::estimate(Point from) const {
  // Door and unit penalties are only guesses, so the heuristic may be inflated for speed.
  const Length least = heuristic_ ? (*heuristic_)(from, ends_.nearest_to(from)) : 0;
  return query_.will_wait && (query_.unit_penalty > 0 || crowd_->map.has_doors())
             ? least + (least / 2)
             : least;
}

Length RouteSearch::penalties(const Unit& unit, Point from, Point to) const {
  Length penalty = 0;
  if (!unit.moves.allows(from, to)) {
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
  const Length so_far = nodes_.close(index_of(at));
  const bool shuns_area = query_.end != RouteQuery::End::cell;
  unit.open_door_moves.for_each_neighbour(at, Flow::from, [&](Point to) {
    Length cost = so_far + fixed_point_step_cost(unit.open_door_moves.graph(), at, to);
    if (!nodes_.would_take(index_of(to), cost) ||
        (shuns_area && unit.area_at(to).overlaps(query_.area))) {
      return;
    }
    cost += penalties(unit, at, to);
    if (nodes_.would_take(index_of(to), cost)) {
      nodes_.reach(index_of(to), at, cost);
      open_.push({cost + estimate(to), pack(to), 0});
    }
  });
}

void RouteSearch::prepend_to(Route& route) const {
  for (Point at = end_; at != query_.start;) {
    at = nodes_.parent_of(index_of(at));
    route.prepend(at);
  }
}

void Detours::review(TickBudget& budget) {
  if (crowd_->flows) {  // Each unit's window leads it round those at rest.
    return;
  }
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
    return unit.goes_round(crowd_->units[id]);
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
