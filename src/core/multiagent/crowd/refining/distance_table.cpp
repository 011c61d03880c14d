#include "multiagent/crowd/refining/distance_table.hpp"

#include "grid/direction.hpp"

namespace gridpath::world {

DistanceTable::DistanceTable(Footing footing, Point target, Point origin,
                             std::uint64_t& cells_known)
    : footing_(footing),
      estimate_(price_estimator(footing.graph())),
      target_(target),
      origin_(origin),
      cells_known_(&cells_known),
      nodes_(footing.graph().extent()) {
  nodes_.edit(target).price = 0;
  open_.reset({estimate_(origin - target), pack(target), 0});
}

Length DistanceTable::price_from(Point cell) {
  while (!nodes_[cell].is_closed && !open_.empty()) {
    if (const Point at = open_.pop().at; !nodes_[at].is_closed) {
      expand(at);
    }
  }
  return nodes_[cell].price;
}

void DistanceTable::expand(Point at) {
  Node& node = nodes_.edit(at);
  node.is_closed = true;
  ++*cells_known_;
  for (const Direction direction : footing_.graph().moves(at)) {
    const Point before = at + step(direction);
    const Length price = node.price + step_price(footing_.graph(), before, opposite(direction));
    if (price < nodes_[before].price && footing_.allows(before, opposite(direction))) {
      nodes_.edit(before).price = price;
      open_.push({price + estimate_(origin_ - before), pack(before), 0});
    }
  }
}

std::vector<Point> DistanceTable::route_from(Point cell, crowds::Dice& dice) const {
  std::vector<Point> route{cell};
  for (Point at = cell; at != target_; at = route.back()) {
    Point chosen;
    int ties = 0;
    for (const Direction direction : footing_.graph().moves(at)) {
      const Point next = at + step(direction);
      const bool is_onward =
          nodes_[next].is_closed && footing_.allows(at, direction) &&
          nodes_[next].price + step_price(footing_.graph(), at, direction) == nodes_[at].price;
      if (is_onward && dice.below(++ties) == 0) {
        chosen = next;
      }
    }
    route.push_back(chosen);
  }
  return route;
}

}  // namespace gridpath::world
