#include "multiagent/crowd/knots/knot_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridpath::world {

using crowds::no_node;

namespace {

constexpr double few_placings = 500'000;
constexpr std::uint64_t first_patience = 300;
constexpr std::uint64_t patience_per_cell = 10;

}  // namespace

KnotSearch::KnotSearch(Situation& situation, const Region& region)
    : situation_(&situation),
      region_(&region),
      traffic_(situation.ground.extent()),
      pushing_(traffic_, *this, situation.dice) {}

void KnotSearch::start(std::span<const UnitId> members, std::uint64_t most_moves) {
  members_.assign(members.begin(), members.end());
  moves_left_ = most_moves;
  paid_ = 0;
  choose_aims();
  steps_.assign(members.size() * region_->size(), far);
  counted_ = 0;
  wave_.clear();
}

/// Those whose routes end in the region choose first.
void KnotSearch::choose_aims() {
  aims_.assign(members_.size(), no_node);
  aims_at_ends_ = true;
  for (const bool ends_inside : {true, false}) {
    for (Agent agent = 0; agent < members_.size(); ++agent) {
      if (region_->contains(unit_of(agent).route.end()) == ends_inside) {
        choose_aim(agent);
      }
    }
  }
  for (Agent agent = 0; agent < members_.size(); ++agent) {
    if (aims_[agent] != no_node) {
      traffic_.lift(agent);
    }
  }
}

void KnotSearch::choose_aim(Agent agent) {
  const Unit& unit = unit_of(agent);
  if (!unit.place && !unit.is_chaser()) {
    return;
  }
  const auto is_vacant = [&](Point cell) {
    return traffic_.standing().other_than(agent, unit.area_at(cell)) == nobody;
  };
  std::optional<Point> aim;
  if (region_->contains(unit.route.end()) && is_vacant(unit.route.end())) {
    aim = unit.route.end();
  } else {
    for (std::size_t place = 0; place <= unit.open_steps() && region_->contains(unit.route[place]);
         ++place) {
      aim = is_vacant(unit.route[place]) ? unit.route[place] : aim;
    }
  }
  aims_at_ends_ = aims_at_ends_ && aim && aim == unit.place;
  if (aim) {
    aims_[agent] = region_->node_at(*aim);
    traffic_.place(agent, *aim, unit.traits.size);
  }
}

Status KnotSearch::advance(Allowance& allowance) {
  if (counted_ < members_.size()) {
    if (!count_steps(allowance)) {
      return Status::searching;
    }
    const bool can_try_all = std::pow(region_->size(), members_.size()) < few_placings;
    patience_ = can_try_all ? moves_left_ : first_patience + (patience_per_cell * region_->size());
    begin_placings();
  }
  while (moves_left_ >= members_.size()) {
    for (; paid_ < members_.size(); ++paid_) {
      if (!allowance.take_one()) {
        return Status::searching;
      }
    }
    moves_left_ -= std::exchange(paid_, 0);
    if (const Status status = placings_.advance(*this, situation_->dice);
        status != Status::searching) {
      return status;
    }
    // A search that has gone astray seldom recovers. The patience grows, so that one is exhaustive.
    if (++steps_tried_ > patience_) {
      patience_ += patience_ / 8;
      begin_placings();
    }
  }
  return Status::gave_up;
}

bool KnotSearch::count_steps(Allowance& allowance) {
  for (; counted_ < members_.size(); ++counted_, wave_.clear()) {
    const std::span steps = std::span(steps_).subspan(counted_ * region_->size(), region_->size());
    if (wave_.empty() && aims_[counted_] != no_node) {
      wave_.push_back(aims_[counted_]);
      steps[aims_[counted_]] = 0;
      wave_place_ = 0;
    }
    for (; wave_place_ < wave_.size(); ++wave_place_) {
      if (!allowance.take_one()) {
        return false;
      }
      const Node node = wave_[wave_place_];
      for (const Node next : around(counted_, node)) {
        if (steps[next] == far) {
          steps[next] = steps[node] + 1;
          wave_.push_back(next);
        }
      }
    }
  }
  return true;
}

/// One that cannot get to its aim within the region only has to make way.
void KnotSearch::begin_placings() {
  steps_tried_ = 0;
  nodes_.clear();
  for (Agent agent = 0; agent < members_.size(); ++agent) {
    nodes_.push_back(region_->node_at(unit_of(agent).at));
    if (aims_[agent] != no_node && steps_from(agent, unit_of(agent).at) == far) {
      aims_[agent] = no_node;
    }
  }
  ranking_.resize(members_.size());
  std::iota(ranking_.begin(), ranking_.end(), 0);
  situation_->dice.shuffle(std::span(ranking_));
  placings_.start(nodes_, aims_, ranking_, situation_->dice);
}

void KnotSearch::write_routes() {
  const std::span way = placings_.way_back();
  situation_->make_room_for_route(way.size());
  for (Agent agent = 0; agent < members_.size(); ++agent) {
    Route& route = situation_->units[members_[agent]].route;
    route.reset(region_->cell_of(placings_.nodes_of(way.front())[agent]));
    for (const std::uint32_t placing : way.subspan(1)) {
      route.prepend(region_->cell_of(placings_.nodes_of(placing)[agent]));
    }
  }
}

std::uint16_t KnotSearch::steps_from(Agent agent, Point cell) const {
  return region_->contains(cell) ? steps_[(agent * region_->size()) + region_->node_at(cell)] : far;
}

Point KnotSearch::target_of(UnitId agent) const {
  return aims_[agent] == no_node ? traffic_.at(agent) : region_->cell_of(aims_[agent]);
}

bool KnotSearch::leads(UnitId agent, Point from, Point to) const {
  return aims_[agent] != no_node && steps_from(agent, to) < steps_from(agent, from);
}

Point KnotSearch::first_wish(UnitId agent) const {
  const Point at = traffic_.at(agent);
  const DirectionSet moves = footing_of(agent).moves(at);
  for (unsigned tried = 0; tried < unit_steps.size(); ++tried) {
    const auto direction = static_cast<Direction>((turn_ + tried) % unit_steps.size());
    if (moves.has(direction) && leads(agent, at, at + gridpath::step(direction))) {
      return at + gridpath::step(direction);
    }
  }
  return at;
}

Wishes KnotSearch::wishes_of(UnitId agent, bool) const {
  const Point at = traffic_.at(agent);
  Wishes wishes;
  wishes.add(at, 0.9);
  for (const Direction direction : footing_of(agent).moves(at)) {
    if (const Point to = at + gridpath::step(direction); region_->contains(to)) {
      wishes.add(to,
                 aims_[agent] == no_node ? 1 : 1 + steps_from(agent, to) - steps_from(agent, at));
    }
  }
  return wishes;
}

std::span<const crowds::Node> KnotSearch::around(Agent agent, Node node) {
  const Point at = region_->cell_of(node);
  std::size_t count = 0;
  for (const Direction direction : footing_of(agent).moves(at)) {
    if (const Point to = at + gridpath::step(direction); region_->contains(to)) {
      around_[count++] = region_->node_at(to);
    }
  }
  return {around_.data(), count};
}

std::span<const crowds::Node> KnotSearch::step(std::span<const Node> now,
                                               std::span<const Agent> ranking,
                                               std::span<const crowds::Order> orders) {
  turn_ = situation_->dice.below(unit_steps.size());
  for (Agent agent = 0; agent < now.size(); ++agent) {
    traffic_.place(agent, region_->cell_of(now[agent]), unit_of(agent).traits.size);
  }
  const bool is_sound =
      std::ranges::all_of(orders, [this](crowds::Order order) { return obey(order); }) &&
      std::ranges::all_of(orders,
                          [this](crowds::Order order) { return pushing_.make_room(order.agent); });
  for (const Agent agent : is_sound ? ranking : std::span<const Agent>()) {
    pushing_.decide(agent);
  }
  for (Agent agent = 0; agent < now.size(); ++agent) {
    nodes_[agent] = region_->node_at(traffic_.next(agent));
    traffic_.lift(agent);
  }
  traffic_.clear();
  return is_sound ? nodes_ : std::span<const Node>();
}

bool KnotSearch::obey(crowds::Order order) {
  const Point to = region_->cell_of(order.to);
  if (!traffic_.is_clear(order.agent, to)) {
    return false;
  }
  to == traffic_.at(order.agent) ? traffic_.stay(order.agent) : traffic_.move(order.agent, to);
  return true;
}

}  // namespace gridpath::world
