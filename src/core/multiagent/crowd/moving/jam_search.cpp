#include "multiagent/crowd/moving/jam_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridpath::multiagent {
namespace {

constexpr double few_configurations = 500'000;
constexpr std::uint64_t first_patience = 300;
constexpr std::uint64_t patience_per_cell = 10;

}  // namespace

JamSearch::JamSearch(CrowdState& crowd, const Region& region)
    : crowd_(&crowd),
      region_(&region),
      traffic_(crowd.lattice()),
      pibt_(traffic_, *this, crowd.random) {
  around_.reserve(Candidates::most);
}

void JamSearch::start(std::span<const UnitId> members, std::uint64_t most_moves) {
  members_.assign(members.begin(), members.end());
  moves_left_ = most_moves;
  paid_ = 0;
  choose_aims();
  steps_.assign(members.size() * region_->size(), far);
  counted_ = 0;
  queue_.clear();
}

void JamSearch::choose_aims() {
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

void JamSearch::choose_aim(Agent agent) {
  const Unit& unit = unit_of(agent);
  if (unit.has_given_up() && !unit.is_chaser()) {
    return;
  }
  const auto is_vacant = [&](Point cell) {
    return traffic_.standing().other_than(agent, unit.area_at(cell)) == nobody;
  };
  std::optional<Point> aim;
  if (region_->contains(unit.route.end()) && is_vacant(unit.route.end())) {
    aim = unit.route.end();
  } else {
    for (std::size_t index = 0; index <= unit.open_steps() && region_->contains(unit.route[index]);
         ++index) {
      aim = is_vacant(unit.route[index]) ? unit.route[index] : aim;
    }
  }
  aims_at_ends_ = aims_at_ends_ && aim && aim == unit.place;
  if (aim) {
    aims_[agent] = region_->node_at(*aim);
    traffic_.place(agent, *aim, unit.traits.size);
  }
}

Status JamSearch::advance(TickBudget& budget) {
  if (counted_ < members_.size()) {
    if (!count_steps(budget)) {
      return Status::searching;
    }
    const bool can_try_all = std::pow(region_->size(), members_.size()) < few_configurations;
    patience_ = can_try_all ? moves_left_ : first_patience + (patience_per_cell * region_->size());
    restart_lacam();
  }
  while (moves_left_ >= members_.size()) {
    for (; paid_ < members_.size(); ++paid_) {
      if (!budget.take_one()) {
        return Status::searching;
      }
    }
    moves_left_ -= std::exchange(paid_, 0);
    if (const Status status = lacam_.advance(*this, crowd_->random); status != Status::searching) {
      return status;
    }
    // A long search seldom recovers, so it restarts. The limit grows, so some run can finish.
    if (++steps_tried_ > patience_) {
      patience_ += patience_ / 8;
      restart_lacam();
    }
  }
  return Status::gave_up;
}

bool JamSearch::count_steps(TickBudget& budget) {
  for (; counted_ < members_.size(); ++counted_, queue_.clear()) {
    const std::span steps = std::span(steps_).subspan(counted_ * region_->size(), region_->size());
    if (queue_.empty() && aims_[counted_] != no_node) {
      queue_.push_back(aims_[counted_]);
      steps[aims_[counted_]] = 0;
      queue_front_ = 0;
    }
    for (; queue_front_ < queue_.size(); ++queue_front_) {
      if (!budget.take_one()) {
        return false;
      }
      const Node node = queue_[queue_front_];
      const bool is_directed = moves_of(counted_).graph().has_one_way_steps();
      for (const Node next : neighbours(counted_, node, is_directed ? Flow::to : Flow::from)) {
        if (steps[next] == far) {
          steps[next] = steps[node] + 1;
          queue_.push_back(next);
        }
      }
    }
  }
  return true;
}

/// Starts LaCAM with the units in random order. One that cannot reach its target may end anywhere.
void JamSearch::restart_lacam() {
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
  crowd_->random.shuffle(std::span(ranking_));
  lacam_.start(nodes_, aims_, ranking_, crowd_->random);
}

void JamSearch::write_routes() {
  const std::span configurations = lacam_.trace_back();
  crowd_->make_room_for_route(configurations.size());
  for (Agent agent = 0; agent < members_.size(); ++agent) {
    Route& route = crowd_->units[members_[agent]].route;
    route.reset(region_->cell_of(lacam_.nodes_of(configurations.front())[agent]));
    for (const std::uint32_t configuration : configurations.subspan(1)) {
      route.prepend(region_->cell_of(lacam_.nodes_of(configuration)[agent]));
    }
  }
}

std::uint16_t JamSearch::steps_from(Agent agent, Point cell) const {
  return region_->contains(cell) ? steps_[(agent * region_->size()) + region_->node_at(cell)] : far;
}

Point JamSearch::target_of(UnitId agent) const {
  return aims_[agent] == no_node ? traffic_.at(agent) : region_->cell_of(aims_[agent]);
}

bool JamSearch::leads(UnitId agent, Point from, Point to) const {
  return aims_[agent] != no_node && steps_from(agent, to) < steps_from(agent, from);
}

Point JamSearch::preferred_cell(UnitId agent) const {
  const Point at = traffic_.at(agent);
  Point best = at;
  std::size_t first_turn = unit_steps.size();
  moves_of(agent).for_each_neighbour(at, Flow::from, [&](Point to) {
    const std::size_t turn = (direction_of(to - at) - turn_) % unit_steps.size();
    if (turn < first_turn && leads(agent, at, to)) {
      first_turn = turn;
      best = to;
    }
  });
  return best;
}

Candidates JamSearch::candidates_of(UnitId agent, bool) const {
  const Point at = traffic_.at(agent);
  Candidates candidates;
  candidates.add(at, 0.9);
  moves_of(agent).for_each_neighbour(at, Flow::from, [&](Point to) {
    if (region_->contains(to) && may_stray(agent, at, to)) {
      candidates.add(
          to, aims_[agent] == no_node ? 1 : 1 + steps_from(agent, to) - steps_from(agent, at));
    }
  });
  return candidates;
}

bool JamSearch::may_stray(Agent agent, Point from, Point to) const {
  return aims_[agent] != no_node || moves_of(agent).is_reversible(from, to) ||
         crowd_->map.has_way_back(unit_of(agent).body(), from, to);
}

std::span<const Node> JamSearch::around(Agent agent, Node node) {
  return neighbours(agent, node, Flow::from);
}

std::span<const Node> JamSearch::neighbours(Agent agent, Node node, Flow flow) {
  const Point at = region_->cell_of(node);
  around_.clear();
  moves_of(agent).for_each_neighbour(at, flow, [&](Point other) {
    if (region_->contains(other) && (flow == Flow::to || may_stray(agent, at, other))) {
      around_.push_back(region_->node_at(other));
    }
  });
  return around_;
}

std::span<const Node> JamSearch::generate(std::span<const Node> now, std::span<const Agent> ranking,
                                          std::span<const Constraint> constraints) {
  turn_ = crowd_->random.below(unit_steps.size());
  for (Agent agent = 0; agent < now.size(); ++agent) {
    traffic_.place(agent, region_->cell_of(now[agent]), unit_of(agent).traits.size);
  }
  const bool is_valid =
      std::ranges::all_of(constraints,
                          [this](Constraint constraint) { return obey(constraint); }) &&
      std::ranges::all_of(
          constraints, [this](Constraint constraint) { return pibt_.make_room(constraint.agent); });
  for (const Agent agent : is_valid ? ranking : std::span<const Agent>()) {
    pibt_.decide(agent);
  }
  for (Agent agent = 0; agent < now.size(); ++agent) {
    nodes_[agent] = region_->node_at(traffic_.next(agent));
    traffic_.lift(agent);
  }
  traffic_.clear();
  return is_valid ? nodes_ : std::span<const Node>();
}

bool JamSearch::obey(Constraint constraint) {
  const Point to = region_->cell_of(constraint.to);
  if (!traffic_.is_clear(constraint.agent, to)) {
    return false;
  }
  to == traffic_.at(constraint.agent) ? traffic_.stay(constraint.agent)
                                      : traffic_.move(constraint.agent, to);
  return true;
}

}  // namespace gridpath::multiagent
