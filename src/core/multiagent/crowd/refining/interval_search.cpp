#include "multiagent/crowd/refining/interval_search.hpp"

#include <algorithm>

#include "grid/area.hpp"
#include "multiagent/crowd/traffic.hpp"

namespace gridpath::world {

std::vector<Point> IntervalSearch::find(const Trip& trip, Length limit) {
  constexpr std::uint64_t batch = 1024;
  limit_ = limit;
  std::uint64_t expanded = 0;
  for (auto number = begin(trip) ? next_to_expand() : std::nullopt; number;
       number = next_to_expand()) {
    const Node node = nodes_[*number];
    if (gaps_[node.gap].last == Timetable::for_ever && node.at == trip.table->target()) {
      return walk_to(*number);
    }
    effort_->spend(1);
    if (++expanded % batch == 0 && effort_->is_spent()) {
      break;
    }
    for (const Direction direction : trip.footing.moves(node.at)) {
      relax(trip, *number, direction);
    }
  }
  return {};
}

bool IntervalSearch::begin(const Trip& trip) {
  ++stamp_;
  gaps_.clear();
  nodes_.clear();
  open_.clear();
  cheapest_tick_ =
      scaled_step(trip.footing.graph(), std::min(trip.footing.graph().cheapest_cost(), 1.0), north);
  const CellGaps target = gaps_of(trip.table->target(), trip.footing.size());
  if (target.first == target.end || gaps_.back().last != Timetable::for_ever) {
    return false;
  }
  target_clear_ = gaps_.back().first;
  push(trip, {trip.start, 0, gaps_of(trip.start, trip.footing.size()).first, 0, 0});
  return true;
}

IntervalSearch::CellGaps IntervalSearch::gaps_of(Point cell, int size) {
  CellGaps& gaps = cells_.edit(cell);
  if (gaps.stamp != stamp_) {
    gaps = {stamp_, static_cast<std::uint32_t>(gaps_.size())};
    int free_from = 0;
    for (const Timetable::Stay& stay : timetable_->stays_on(cell, size, scratch_)) {
      if (stay.first > free_from) {
        gaps_.push_back({free_from, stay.first - 1});
      }
      free_from = std::max(free_from, stay.last + 1);
    }
    if (free_from < Timetable::for_ever) {
      gaps_.push_back({free_from, Timetable::for_ever});
    }
    gaps.end = gaps_.size();
  }
  return gaps;
}

std::optional<std::uint32_t> IntervalSearch::next_to_expand() {
  while (!open_.empty()) {
    const std::uint32_t number = open_.top().node;
    open_.pop();
    if (Gap& gap = gaps_[nodes_[number].gap];
        nodes_[number].tick < gap.earliest_expanded && gap.expansions < most_expansions) {
      gap.earliest_expanded = nodes_[number].tick;
      ++gap.expansions;
      return number;
    }
  }
  return std::nullopt;
}

void IntervalSearch::relax(const Trip& trip, std::uint32_t parent, Direction direction) {
  const Node from = nodes_[parent];
  const Point to = from.at + step(direction);
  const int latest = gaps_[from.gap].last + 1;
  const CellGaps gaps = gaps_of(to, trip.footing.size());
  const Length price =
      from.price + step_price(trip.footing.graph(), to - step(direction), direction);
  for (std::uint32_t number = gaps.first; number < gaps.end && gaps_[number].first <= latest;
       ++number) {
    const int last = std::min(gaps_[number].last, latest);
    int tick = std::max(from.tick + 1, gaps_[number].first);
    // A swap needs the other unit to take this one's cell, so it falls on the latest tick.
    while (tick <= last && (tick == latest || is_diagonal(direction)) &&
           collides(trip, from.at, step(direction), tick - 1)) {
      ++tick;
    }
    if (tick <= last) {
      push(trip, {to, tick, number, parent, price + ((tick - from.tick - 1) * straight_length)});
    }
  }
}

bool IntervalSearch::collides(const Trip& trip, Point from, Point heading, int tick) const {
  const auto leaves = [&](Point cell, Point other_heading) {
    return timetable_->is_left(cell, other_heading, tick);
  };
  return any_point_of(square_at(from, trip.footing.size()),
                      [&](Point cell) { return swaps_or_crosses(cell, heading, leaves); });
}

void IntervalSearch::push(const Trip& trip, const Node& node) {
  Gap& gap = gaps_[node.gap];
  if (node.tick >= gap.arrival &&
      node.price >= gap.price + ((node.tick - gap.arrival) * straight_length)) {
    return;  // An earlier arrival could have waited for less.
  }
  const Length rest = trip.table->price_from(node.at);
  if (rest == no_way) {
    return;
  }
  const Length total =
      node.price + std::max(rest, std::max(target_clear_ - node.tick, 0) * cheapest_tick_);
  if (total <= limit_) {
    gap.arrival = node.tick;
    gap.price = node.price;
    open_.push({total, rest, static_cast<std::uint32_t>(nodes_.size())});
    nodes_.push_back(node);
  }
}

std::vector<Point> IntervalSearch::walk_to(std::uint32_t last) const {
  std::vector<Point> walk(nodes_[last].tick + 1);
  const Node* node = &nodes_[last];
  for (int tick = node->tick; tick >= 0; --tick) {
    node = tick < node->tick ? &nodes_[node->parent] : node;
    walk[tick] = node->at;
  }
  return walk;
}

}  // namespace gridpath::world
