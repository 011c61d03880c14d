#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "algorithms/hub/corners/build.hpp"
#include "algorithms/jps/jump.hpp"
#include "grid/path.hpp"

namespace gridpath::hub::corners {

/// Expands arcs of the contraction hierarchy into stored lists of turning points, on demand.
class ArcPathWriter {
 public:
  /// A shortcut that replaces more than `most_hops` original arcs is stored as references to its
  /// two halves, which is smaller but slower to read than its turning points.
  ArcPathWriter(const Hierarchy& hierarchy, std::uint32_t most_hops)
      : hierarchy_(&hierarchy), most_hops_(most_hops), words_(Tables::arc_path_padding) {
    for (const Arcs& arcs : hierarchy.upward) {
      places_.emplace_back(arcs.size());
    }
  }

  /// Returns an upper bound on the 32-bit words that storing the path along `arc` takes.
  [[nodiscard]] static std::size_t words_for(const Arc& arc, std::uint32_t most_hops) {
    return arc.hops > most_hops ? 3 : (2 * arc.hops) + 2;
  }

  /// Returns where the path along upward arc number `arc` of corner `tail` is stored. It writes the
  /// path first if this is the first request for it.
  [[nodiscard]] std::uint32_t place_of(Node tail, std::size_t arc) {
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
          ArcPathHeader{static_cast<std::uint32_t>(turns.size() - 1),
                        last_direction(turns.first(2)), last_direction(turns)}));
      for (const PackedPoint point : turns) {
        words_.push_back(std::bit_cast<std::uint32_t>(point));
      }
    }
    return place;
  }

  [[nodiscard]] PageArray<std::uint32_t> finish() && {
    words_.resize(words_.size() + Tables::arc_path_padding);
    return PageArray<std::uint32_t>(words_);
  }

 private:
  static Direction last_direction(PathView turns) {
    return direction_of(Point(turns.back()) - turns[turns.size() - 2]);
  }

  [[nodiscard]] std::size_t arc_between(Node lower, Node higher) const {
    const Arcs& arcs = hierarchy_->upward[lower];
    return std::ranges::lower_bound(arcs, higher, {}, &Arc::head) - arcs.begin();
  }

  void unpack(Node from, Node to) {
    const auto [higher, lower] = std::minmax(from, to);
    const Node middle = hierarchy_->upward[lower][arc_between(lower, higher)].middle;
    if (middle == Arc::direct) {
      add_direct(hierarchy_->points[to]);
    } else {
      unpack(from, middle);
      unpack(middle, to);
    }
  }

  /// Extends `turns_` to the corner `to` by one diagonal and one straight line. They may come in
  /// either order, so it takes an order that saves a turn.
  void add_direct(Point to) {
    const PathView turns = turns_.view();
    const Point from = turns.back();
    const Point straight_first = bend_between(to, from);
    const bool carries_on =
        turns.size() >= 2 && sign(straight_first - from) == step(last_direction(turns));
    turns_.add_leg_to(carries_on ? straight_first : bend_between(from, to));
    turns_.add_leg_to(to);
  }

  const Hierarchy* hierarchy_;
  std::uint32_t most_hops_;
  std::vector<std::vector<std::uint32_t>> places_;
  std::vector<std::uint32_t> words_;
  Path turns_;
};

}  // namespace gridpath::hub::corners
