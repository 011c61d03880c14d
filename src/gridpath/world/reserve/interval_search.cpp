#include "gridpath/world/reserve/interval_search.hpp"

#include <algorithm>

#include "gridpath/grid/area.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/traffic.hpp"

namespace gridpath {

Task<Itinerary> IntervalSearch::find(Trip trip, Length limit) {
  limit_ = limit;
  if (!begin(trip)) {
    co_return Itinerary{};
  }
  while (const std::optional<std::uint32_t> number = next_to_expand()) {
    const Node node = nodes_[*number];
    if (gaps_[node.gap].last == Timetable::for_ever &&
        (trip.table == nullptr || node.at == trip.table->target())) {
      co_return itinerary_to(*number, trip.departure);
    }
    co_await worker_->expansion();
    for (const Direction direction : trip.footing.graph().moves(node.at)) {
      if (!trip.footing.allows(node.at, direction)) {
        continue;
      }
      if (const Point next = node.at + step(direction);
          trip.table != nullptr && !trip.table->knows(next)) {
        co_await trip.table->learn(next, *worker_);
      }
      relax(trip, *number, direction);
    }
  }
  co_return Itinerary{};
}

bool IntervalSearch::begin(const Trip& trip) {
  ++stamp_;
  gaps_.clear();
  nodes_.clear();
  open_.clear();
  target_clear_ = 0;
  cheapest_tick_ =
      scaled_step(trip.footing.graph(), std::min(trip.footing.graph().cheapest_cost(), 1.0), north);
  if (trip.table != nullptr) {
    const CellGaps target = gaps_of(trip.table->target(), trip.footing.size(), trip.departure);
    if (target.first == target.end || gaps_.back().last != Timetable::for_ever) {
      return false;
    }
    target_clear_ = gaps_.back().first;
  }
  const CellGaps start = gaps_of(trip.start, trip.footing.size(), trip.departure);
  push(trip, {trip.start, trip.departure, start.first, 0, 0});
  return true;
}

IntervalSearch::CellGaps IntervalSearch::gaps_of(Point cell, int size, int departure) {
  CellGaps& gaps = cells_.edit(cell);
  if (gaps.stamp != stamp_) {
    gaps = {stamp_, static_cast<std::uint32_t>(gaps_.size())};
    int free_from = departure;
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
    std::pop_heap(open_.begin(), open_.end());
    const std::uint32_t number = open_.back().node;
    open_.pop_back();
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
  const CellGaps gaps = gaps_of(to, trip.footing.size(), trip.departure);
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
  const Length rest = trip.table == nullptr ? 0 : (*trip.table)[node.at];
  if (rest == no_way) {
    return;
  }
  const Length total =
      node.price + std::max(rest, std::max(target_clear_ - node.tick, 0) * cheapest_tick_);
  if (total <= limit_) {
    gap.arrival = node.tick;
    gap.price = node.price;
    open_.push_back({total, rest, static_cast<std::uint32_t>(nodes_.size())});
    std::push_heap(open_.begin(), open_.end());
    nodes_.push_back(node);
  }
}

Itinerary IntervalSearch::itinerary_to(std::uint32_t last, int departure) const {
  Itinerary itinerary{departure, std::vector<Point>(nodes_[last].tick - departure + 1)};
  const Node* node = &nodes_[last];
  for (int tick = node->tick; tick >= departure; --tick) {
    node = tick < node->tick ? &nodes_[node->parent] : node;
    itinerary.cells[tick - departure] = node->at;
  }
  return itinerary;
}

}  // namespace gridpath
