#include "multiagent/crowd/pushing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridpath::world {
namespace {

/// A longer row does not move as one, which bounds the stack.
constexpr int longest_row = 400;

/// One that is pushed should step aside, and not on along the pusher's way.
constexpr double staying_in_the_way = 0.9;
constexpr double tie_break = 1e-5;

}  // namespace

void Pushing::decide(UnitId unit) {
  if (!traffic_->has_decided(unit)) {
    choose(unit, nobody, 0);
  }
}

/// Returns whether the unit moves.
bool Pushing::choose(UnitId unit, UnitId pusher, int depth) {
  const Point here = traffic_->at(unit);
  const Point first = guide_->first_wish(unit);
  const bool is_pushed = pusher != nobody;
  const UnitId partner = partner_for_swap(unit, first);
  if (partner == nobody && !is_pushed && first != here &&
      traffic_->in_the_way(unit, first) == nobody && try_move(unit, first, false, depth)) {
    return true;
  }
  Wishes wishes = guide_->wishes_of(unit, is_pushed);
  rank(unit, pusher, wishes.all());
  if (partner != nobody) {
    std::ranges::reverse(wishes.all());
  }
  for (const auto& [to, loss] : wishes.all()) {
    if (to == here && !is_pushed) {
      break;
    }
    if (to != here && try_move(unit, to, is_pushed, depth)) {
      if (partner != nobody && to != first) {
        pull(partner, here);
      }
      return true;
    }
  }
  traffic_->stay(unit);
  return false;
}

bool Pushing::try_move(UnitId unit, Point to, bool is_pushed, int depth) {
  if (!traffic_->is_clear(unit, to)) {
    return false;
  }
  const std::size_t before = traffic_->move_count();
  traffic_->move(unit, to);
  if (make_room(unit, is_pushed, depth)) {
    return true;
  }
  traffic_->take_back_to(before);
  return false;
}

bool Pushing::make_room(UnitId unit, bool is_pushed, int depth) {
  const Point to = traffic_->next(unit);
  for (UnitId other = traffic_->in_the_way(unit, to); other != nobody;
       other = traffic_->in_the_way(unit, to)) {
    if (traffic_->has_decided(other) || depth == longest_row ||
        !choose(other, is_pushed || guide_->may_push(unit, other) ? unit : nobody, depth + 1)) {
      return false;
    }
  }
  return true;
}

/// Of equal wishes, that comes first which is least in others' way.
void Pushing::rank(UnitId unit, UnitId pusher, std::span<Wishes::Wish> wishes) {
  const Point here = traffic_->at(unit);
  for (auto& [to, loss] : wishes) {
    if (pusher != nobody && guide_->leads(pusher, here, to)) {
      loss += loss > tie_break ? staying_in_the_way : 4 * tie_break;
    }
    if (const UnitId other = traffic_->in_the_way(unit, to); other != nobody) {
      loss += guide_->target_of(other) == traffic_->at(other) ? 2 * tie_break : tie_break;
    }
    loss += tie_break * dice_->fraction();
  }
  // A large loss can round the chance away, and then the standard library must not decide.
  std::ranges::sort(wishes, [](const Wishes::Wish& one, const Wishes::Wish& other) {
    return one.loss != other.loss
               ? one.loss < other.loss
               : std::pair(one.to.y, one.to.x) < std::pair(other.to.y, other.to.x);
  });
}

void Pushing::pull(UnitId partner, Point to) {
  if (!traffic_->has_decided(partner) && traffic_->is_clear(partner, to) &&
      guide_->footing_of(partner).allows(traffic_->at(partner), to)) {
    traffic_->move(partner, to);
  }
}

UnitId Pushing::partner_for_swap(UnitId unit, Point ahead) const {
  const Point here = traffic_->at(unit);
  const Footing footing = guide_->footing_of(unit);
  if (ahead == here || footing.size() > 1 || std::popcount(footing.graph().moves(ahead).bits) > 4) {
    return nobody;
  }
  UnitId partner = traffic_->standing_on(ahead);
  if (!may_swap(unit, partner) || traffic_->has_decided(partner) ||
      !must_swap(unit, partner, here, ahead)) {
    // It would go into the corridor ahead of one that must then get past it.
    partner = nobody;
    for (const Direction side : footing.graph().moves(here)) {
      if (const UnitId other = traffic_->standing_on(here + step(side));
          here + step(side) != ahead && may_swap(unit, other) &&
          guide_->leads(other, here, ahead) && must_swap(other, unit, here, ahead)) {
        partner = other;
      }
    }
  }
  return partner != nobody && has_fork(footing, ahead, here) ? partner : nobody;
}

bool Pushing::may_swap(UnitId unit, UnitId other) const {
  return other != nobody && guide_->footing_of(other).size() == 1 && guide_->may_move(other) &&
         (guide_->may_push(unit, other) || guide_->may_push(other, unit));
}

/// A dead end in which a unit has its target is no way out.
Pushing::Exits Pushing::exits_of(Footing footing, Point behind, Point front) const {
  Exits exits;
  for (const Direction direction : footing.moves(front)) {
    const Point next = front + step(direction);
    const UnitId other = traffic_->standing_on(next);
    const bool is_taken = other != nobody && guide_->target_of(other) == next &&
                          std::has_single_bit(footing.moves(next).bits);
    if (next != behind && !is_taken) {
      exits = {exits.count + 1, next};
    }
  }
  return exits;
}

/// Whether pushing on comes to no fork, and ends with each on the wrong side of the other.
bool Pushing::must_swap(UnitId pusher, UnitId pushed, Point behind, Point front) const {
  const Footing footing = guide_->footing_of(pusher);
  const Point first = behind;
  bool wants_back = guide_->leads(pushed, front, behind);
  while (behind != guide_->target_of(pusher) && front != first) {
    const Exits exits = exits_of(footing, behind, front);
    if (exits.count != 1) {
      return exits.count == 0 && wants_back;
    }
    wants_back = wants_back || front == guide_->target_of(pushed);
    behind = std::exchange(front, exits.last);
  }
  return wants_back;
}

bool Pushing::has_fork(Footing footing, Point behind, Point front) const {
  const Point first = behind;
  const Point second = front;
  do {
    const Exits exits = exits_of(footing, behind, front);
    if (exits.count != 1) {
      return exits.count > 1;
    }
    behind = std::exchange(front, exits.last);
  } while (front != first && front != second);
  return false;
}

}  // namespace gridpath::world
