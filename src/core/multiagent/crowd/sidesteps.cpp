#include "multiagent/crowd/sidesteps.hpp"

#include <algorithm>

namespace gridpath::world {
namespace {

constexpr std::size_t steps_in_sight = 40;
constexpr std::size_t steps_to_rejoin = 3;

int slot_of(Point step) { return (3 * step.y) + step.x + 4; }

}  // namespace

Sidesteps::Sidesteps(const Unit& unit, const Route& route) : unit_(&unit), route_(&route) {
  for (std::size_t place = std::min(route.steps(), steps_in_sight); place > 0; --place) {
    first_of_[slot_of(route[place] - route[place - 1])] = place;
  }
}

Sidestep Sidesteps::toward(Direction direction) const {
  const Sidestep direct = rejoining((*route_)[0] + step(direction));
  if (first_of_[slot_of(step(direction))] <= 1) {
    return direct;
  }
  const Sidestep alongside = beside(direction);
  return alongside.loss < direct.loss ? alongside : direct;
}

Sidestep Sidesteps::rejoining(Point to) const {
  const Route& route = *route_;
  const double out = cost(route[0], to);
  Sidestep best{out + cost(to, route[0])};
  double saved = 0;
  for (std::size_t place = 1; place <= std::min(route.steps(), steps_to_rejoin); ++place) {
    saved += cost(route[place - 1], route[place]);
    if (unit_->footing.allows(to, route[place])) {
      if (const double loss = out + cost(to, route[place]) - saved; loss <= best.loss + 1e-9) {
        best = {loss, place};
      }
    }
  }
  return best;
}

Sidestep Sidesteps::beside(Direction direction) const {
  const Route& route = *route_;
  const Point shift = step(direction);
  const std::size_t joint = first_of_[slot_of(step(direction))];
  double loss = cost(route[0], route[0] + shift) - cost(route[joint - 1], route[joint]);
  for (std::size_t place = 1; place < joint; ++place) {
    const Point from = route[place - 1];
    const Point to = route[place];
    if (!unit_->footing.allows(from + shift, to + shift)) {
      return {wall};
    }
    loss += cost(from + shift, to + shift) - cost(from, to);
  }
  return {loss, joint, true};
}

double follow_step(const Unit& unit, Route& route, Point to) {
  if (route.steps() > 0 && route[1] == to) {
    route.drop_first(1);
    return 0;
  }
  const Point shift = to - route[0];
  const Sidestep sidestep = Sidesteps(unit, route).toward(direction_of(shift));
  if (sidestep.runs_beside) {
    for (std::size_t place = sidestep.joint - 1; place > 0; --place) {
      route.set(place, route[place - 1] + shift);
    }
    route.drop_first(1);
  } else {
    route.drop_first(sidestep.joint);
    if (route[0] != to) {
      route.prepend(to);
    }
  }
  return sidestep.loss;
}

}  // namespace gridpath::world
