#include "multiagent/crowd/state/traffic.hpp"

#include <utility>

namespace gridpath::multiagent {

void Traffic::place(UnitId unit, Point at, int size) {
  if (unit >= bodies_.size()) {
    bodies_.resize(unit + 1);
    movers_.reserve(bodies_.capacity());
    stayers_.reserve(bodies_.capacity());
  }
  bodies_[unit] = {at, at, size};
  standing_.set(area_of(unit, at), unit);
}

bool Traffic::is_clear(UnitId unit, Point to) const {
  const Point heading = to - at(unit);
  const auto other_leaves = [&](Point cell, Point other_heading) {
    const UnitId other = standing_[cell];
    return other != nobody && other != unit && next(other) - at(other) == other_heading;
  };
  return !any_point_of(area_of(unit, to), [&](Point cell) {
    const UnitId other = standing_[cell];
    return claims_[cell] != nobody || (other != nobody && bodies_[other].stays) ||
           (heading != Point{} &&
            swaps_or_crosses(lattice_, cell - heading, heading, other_leaves));
  });
}

UnitId Traffic::in_the_way(UnitId unit, Point to) const {
  return standing_.find(area_of(unit, to),
                        [&](UnitId other) { return other != unit && next(other) == at(other); });
}

void Traffic::move(UnitId unit, Point to) {
  bodies_[unit].next = to;
  claims_.set(area_of(unit, to), unit);
  movers_.push_back(unit);
}

void Traffic::stay(UnitId unit) {
  if (!std::exchange(bodies_[unit].stays, true)) {
    stayers_.push_back(unit);
  }
}

void Traffic::take_back_to(std::size_t count) {
  for (; movers_.size() > count; movers_.pop_back()) {
    const UnitId unit = movers_.back();
    claims_.set(area_of(unit, std::exchange(bodies_[unit].next, at(unit))), nobody);
  }
}

void Traffic::clear() {
  take_back_to(0);
  for (const UnitId unit : stayers_) {
    bodies_[unit].stays = false;
  }
  stayers_.clear();
}

void Traffic::advance() {
  for (const UnitId unit : movers_) {
    lift(unit);
  }
  for (const UnitId unit : movers_) {
    place(unit, next(unit), bodies_[unit].size);
  }
  clear();
}

}  // namespace gridpath::multiagent
