#include "multiagent/mapf/gap_search.hpp"

#include <algorithm>

namespace gridpath::crowds {
namespace {

constexpr std::uint32_t end_of_bucket = ~std::uint32_t{0};

}  // namespace

int& GapSearch::arrival_at(Node node, std::uint32_t gap) {
  Mark& mark = marks_[node];
  if (mark.search != searches_) {
    mark = {searches_, static_cast<std::uint32_t>(arrivals_.size())};
    arrivals_.resize(arrivals_.size() + bookings_->on(node).size() + 1, for_ever);
  }
  return arrivals_[mark.first + gap];
}

void GapSearch::push(State state) {
  const int late = state.tick + state.distance - earliest_;
  const std::size_t bucket = late > 0 ? earliest_ + late : state.distance;
  state.below = std::exchange(buckets_[bucket], static_cast<std::uint32_t>(states_.size()));
  states_.push_back(state);
  first_bucket_ = std::min(first_bucket_, bucket);
}

bool GapSearch::find(Agent agent, int latest, Walk& walk) {
  const Node goal = instance_->goals[agent];
  const std::span on_goal = bookings_->on(goal);
  earliest_ = std::max(steps_->from_start(agent), on_goal.empty() ? 0 : on_goal.back().last + 1);
  latest_ = latest;
  const std::span on_start = bookings_->on(instance_->starts[agent]);
  if (earliest_ > latest || (!on_start.empty() && on_start.front().first == 0)) {
    return false;
  }
  ++searches_;
  arrivals_.clear();
  states_.clear();
  buckets_.assign(latest + 1, end_of_bucket);
  first_bucket_ = buckets_.size();
  arrival_at(instance_->starts[agent], 0) = 0;
  push({instance_->starts[agent], 0, 0, steps_->from_start(agent), end_of_bucket});
  const std::uint32_t turn = dice_->below(4);
  while (first_bucket_ < buckets_.size()) {
    const std::uint32_t place = buckets_[first_bucket_];
    if (place == end_of_bucket) {
      ++first_bucket_;
      continue;
    }
    const State& state = states_[place];
    buckets_[first_bucket_] = state.below;
    if (state.node == goal && state.gap == on_goal.size()) {
      write(place, walk);
      return true;
    }
    if (arrivals_[marks_[state.node].first + state.gap] == state.tick) {
      expand(place, steps_->of(agent), turn);
    }
  }
  return false;
}

inline void GapSearch::step_to(Node next, int distance, std::uint32_t place,
                               Bookings::Stay coming) {
  const int soonest = states_[place].tick + 1;
  const int last_tick = std::min(coming.first, latest_ - distance);
  if (last_tick < soonest) {
    return;
  }
  const std::span stays = bookings_->on(next);
  for (auto gap = static_cast<std::uint32_t>(bookings_->first_from(next, soonest));
       gap <= stays.size(); ++gap) {
    const int opens = gap == 0 ? 0 : stays[gap - 1].last + 1;
    const int tick = std::max(soonest, opens);
    if (tick > last_tick) {
      return;
    }
    const bool swaps =
        tick == coming.first && tick == opens && stays[gap - 1].agent == coming.agent;
    if (swaps || (gap < stays.size() && tick >= stays[gap].first)) {
      continue;
    }
    if (int& arrival = arrival_at(next, gap); tick < arrival) {
      arrival = tick;
      push({next, gap, tick, distance, place});
    }
  }
}

void GapSearch::expand(std::uint32_t place, Slope slope, std::uint32_t turn) {
  ++expanded_;
  const State from = states_[place];
  const std::span here = bookings_->on(from.node);
  const Bookings::Stay coming =
      from.gap < here.size() ? here[from.gap] : Bookings::Stay{for_ever, for_ever, nobody};
  for (std::uint32_t way = turn; way < turn + 4; ++way) {
    if (const Node next = instance_->roads.four_around(from.node)[way % 4]; next != from.node) {
      step_to(next, from.distance - slope.gain(from.node, next), place, coming);
    }
  }
}

void GapSearch::write(std::uint32_t place, Walk& walk) const {
  walk.resize(states_[place].tick + 1);
  for (auto end = walk.end(); place != end_of_bucket; place = states_[place].parent) {
    const auto first = walk.begin() + states_[place].tick;
    std::fill(first, std::exchange(end, first), states_[place].node);
  }
}

}  // namespace gridpath::crowds
