#include "multiagent/crowd/routing/route_search.hpp"

#include <algorithm>
#include <utility>

#include "multiagent/crowd/headway.hpp"

namespace gridpath::world {
namespace {

constexpr Length last_resort = Length{1} << 48;
/// Even a door that has only just closed is worth going round.
constexpr Tick least_wait = 4;

}  // namespace

void RouteSearch::start(const Unit& unit, const RouteWish& wish) {
  if (++stamp_ == 0) {
    nodes_.reset_to_zero();
    ++stamp_;
  }
  unit_ = unit.id;
  wish_ = wish;
  ends_ = wish.end == RouteWish::End::cell
              ? wish.area
              : wish.area.grown(unit.traits.size, 1, situation_->ground.extent());
  estimator_ = price_estimator(unit.hopeful.graph());
  nodes_[index_of(wish.start)] = {0, stamp_, north, false,
                                  nodes_[index_of(wish.start)].stamp == stamp_ - 1};
  open_.reset({estimate(unit, wish.start), pack(wish.start), 0});
}

Status RouteSearch::advance(Allowance& allowance, std::uint64_t most) {
  const Unit& unit = situation_->units[unit_];
  while (!open_.empty()) {
    const OpenEntry best = open_.pop();
    if (nodes_[index_of(best.at)].is_closed) {
      continue;
    }
    if (may_end_at(unit, best.at)) {
      end_ = best.at;
      return Status::found;
    }
    if (most-- == 0) {
      return Status::gave_up;
    }
    if (!allowance.take_one()) {
      open_.push(best);
      return Status::searching;
    }
    expand(unit, best.at);
  }
  return Status::no_path;
}

bool RouteSearch::may_end_at(const Unit& unit, Point at) const {
  if (wish_.end == RouteWish::End::cell) {
    return at == wish_.area.first;
  }
  if (wish_.end == RouteWish::End::reachable_place && !nodes_[index_of(at)].was_reached) {
    return false;
  }
  const Area area = unit.area_at(at);
  if (!wish_.seeks_place() && gap_between(area, wish_.area) != 1) {
    return false;
  }
  return wish_.end == RouteWish::End::side ||
         (unit.hopeful.graph().open().test(at) &&
          situation_->places.other_than(unit.id, area) == nobody &&
          (wish_.seeks_place()
               ? !any_point_of(
                     area, [&](Point cell) { return situation_->ground.hopeful().is_barred(cell); })
               : situation_->resting_at(unit, at) == nobody));
}

Length RouteSearch::estimate(const Unit& unit, Point from) const {
  if (wish_.seeks_place() || !estimator_) {
    return manhattan(unit.at - from);  // Of equally near places, a unit gets the one on its side.
  }
  // Tolls are guesses, so it is not worth a wide search to find their least sum.
  const Length least = (*estimator_)(ends_.nearest_to(from) - from);
  return wish_.will_wait && (wish_.unit_toll > 0 || situation_->ground.has_doors())
             ? least + (least / 2)
             : least;
}

Length RouteSearch::tolls(const Unit& unit, Point from, Direction direction) const {
  Length toll = 0;
  if (!unit.footing.graph().moves(from).has(direction) ||
      (!wish_.seeks_place() && !unit.footing.allows(from, direction))) {
    const Ground& ground = situation_->ground;
    const Tick closed =
        ground.ticks_closed(unit.area_at(from).grown(1, 1, ground.extent()), situation_->tick);
    toll += ((least_wait + closed) * straight_length) + (wish_.will_wait ? 0 : last_resort);
  }
  const auto lingers = [&](UnitId id) {
    const Unit& other = situation_->units[id];
    return id != unit.id &&
           (other.is_resting() || other.traits.period > unit.traits.period || is_stalled(other));
  };
  if (wish_.unit_toll > 0 && situation_->traffic.standing().find(
                                 unit.area_at(from + step(direction)), lingers) != nobody) {
    toll += wish_.unit_toll * step_price(unit.hopeful.graph(), from, direction);
  }
  return toll;
}

void RouteSearch::expand(const Unit& unit, Point at) {
  Node& node = nodes_[index_of(at)];
  node.is_closed = true;
  const bool seeks_place = wish_.seeks_place();
  const bool shuns_area = !seeks_place && wish_.end != RouteWish::End::cell;
  const MoveGraph& graph = unit.hopeful.graph();
  // A place is sought across idle units, as for those who gather round a well.
  for (const Direction direction : seeks_place ? graph.moves(at) : unit.hopeful.moves(at)) {
    const Point to = at + step(direction);
    Node& next = nodes_[index_of(to)];
    Length price =
        node.price + (seeks_place ? step_length(direction) : step_price(graph, at, direction));
    if ((next.stamp == stamp_ && (next.is_closed || price >= next.price)) ||
        (shuns_area && unit.area_at(to).overlaps(wish_.area))) {
      continue;
    }
    price += tolls(unit, at, direction);
    if (next.stamp != stamp_ || price < next.price) {
      next = {price, stamp_, direction, false,
              next.stamp == stamp_ ? next.was_reached : next.stamp == stamp_ - 1};
      open_.push({price + estimate(unit, to), pack(to), 0});
    }
  }
}

void RouteSearch::prepend_to(Route& route) const {
  for (Point at = end_; at != wish_.start;) {
    at = at - step(nodes_[index_of(at)].arrival);
    route.prepend(at);
  }
}

}  // namespace gridpath::world
