#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "grid/area.hpp"

namespace gridpath {

/// Keeps what a heuristic must know of the links that are cheaper than walking over open ground.
/// It lists those that are cheapest for the distance that they cover, and bounds all others.
class Portals {
 public:
  struct Portal {
    Point from;
    Point to;
    double cost;
    double cost_per_length;
  };

  /// No more are listed, since a query takes time that grows with the square of their number.
  static constexpr std::size_t most = 512;

  [[nodiscard]] std::span<const Portal> listed() const { return listed_; }
  /// Returns the least that an added link which is not listed costs for each unit of its length.
  [[nodiscard]] double least_of_others() const { return least_of_others_; }

  /// Returns the least that any link which has been added, and not removed, costs for each unit of
  /// its length.
  [[nodiscard]] double least_of_all() const { return least_of_all_; }

  void add(const Portal& portal) {
    least_of_all_ = std::min(least_of_all_, portal.cost_per_length);
    if (portal.cost_per_length >= least_of_others_) {
      return;
    }
    listed_.push_back(portal);
    std::ranges::push_heap(listed_, {}, &Portal::cost_per_length);
    if (listed_.size() > most) {
      least_of_others_ = listed_.front().cost_per_length;
      std::ranges::pop_heap(listed_, {}, &Portal::cost_per_length);
      listed_.pop_back();
    }
  }

  /// Forgets the listed links that leave the area.
  void remove_from(Area area) {
    if (std::erase_if(listed_, [area](const Portal& each) { return area.contains(each.from); }) >
        0) {
      std::ranges::make_heap(listed_, {}, &Portal::cost_per_length);
      least_of_all_ = least_of_others_;
      for (const Portal& portal : listed_) {
        least_of_all_ = std::min(least_of_all_, portal.cost_per_length);
      }
    }
  }

 private:
  /// This is a heap, with the dearest for its length on top.
  std::vector<Portal> listed_;
  double least_of_others_ = wall;
  double least_of_all_ = wall;
};

}  // namespace gridpath
