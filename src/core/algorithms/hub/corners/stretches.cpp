#include "algorithms/hub/corners/stretches.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/jps/quadrant.hpp"

namespace gridpath::hub {
namespace {

Direction last_direction(PathView turns) {
  return direction_of(Point(turns.back()) - turns[turns.size() - 2]);
}

}  // namespace

StretchWriter::StretchWriter(const Hierarchy& hierarchy, std::uint32_t most_hops)
    : hierarchy_(&hierarchy), most_hops_(most_hops), words_(padding) {
  for (const Arcs& arcs : hierarchy.upward) {
    places_.emplace_back(arcs.size());
  }
}

std::uint32_t StretchWriter::place_of(Node tail, std::size_t arc) {
  std::uint32_t& place = places_[tail][arc];
  if (const Arc& whole = hierarchy_->upward[tail][arc]; place == 0 && whole.hops > most_hops_) {
    const std::uint32_t down = place_of(whole.middle, arc_between(whole.middle, tail));
    const std::uint32_t up = place_of(whole.middle, arc_between(whole.middle, whole.head));
    place = static_cast<std::uint32_t>(words_.size());
    words_.insert(words_.end(), {0, down, up});
  } else if (place == 0) {
    place = static_cast<std::uint32_t>(words_.size());
    turns_.clear();
    turns_.push_back(hierarchy_->points[tail]);
    unpack(tail, hierarchy_->upward[tail][arc].head);
    const PathView turns = turns_.view();
    words_.push_back(std::bit_cast<std::uint32_t>(
        StretchHeader{static_cast<std::uint32_t>(turns.size() - 1), last_direction(turns.first(2)),
                      last_direction(turns)}));
    for (const PackedPoint point : turns) {
      words_.push_back(std::bit_cast<std::uint32_t>(point));
    }
  }
  return place;
}

PageArray<std::uint32_t> StretchWriter::finish() && {
  words_.resize(words_.size() + padding);
  return PageArray<std::uint32_t>(words_);
}

std::size_t StretchWriter::arc_between(Node lower, Node higher) const {
  const Arcs& arcs = hierarchy_->upward[lower];
  return std::ranges::lower_bound(arcs, higher, {}, &Arc::head) - arcs.begin();
}

void StretchWriter::unpack(Node from, Node to) {
  const auto [higher, lower] = std::minmax(from, to);
  const Node middle = hierarchy_->upward[lower][arc_between(lower, higher)].middle;
  if (middle == Arc::direct) {
    add_direct(hierarchy_->points[to]);
  } else {
    unpack(from, middle);
    unpack(middle, to);
  }
}

/// A direct arc may take its two legs in either order, so it starts with one that saves a turn.
void StretchWriter::add_direct(Point to) {
  const PathView turns = turns_.view();
  const Point from = turns.back();
  const Point straight_first = bend_between(to, from);
  const bool carries_on =
      turns.size() >= 2 && sign(straight_first - from) == step(last_direction(turns));
  turns_.add_leg_to(carries_on ? straight_first : bend_between(from, to));
  turns_.add_leg_to(to);
}

}  // namespace gridpath::hub
