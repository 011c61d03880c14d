#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/anyangle/visibility_graph.hpp"
#include "algorithms/hub/common/hub_selection.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::anyangle {

/// This holds the hubs that have been chosen so far, and enough of each corner's distances to them
/// to give the true distance between any two corners that have a hub on their shortest path.
struct PartialLabels {
  struct Entry {
    Distance distance;
    std::uint32_t hub;
  };

  explicit PartialLabels(CornerId corners) : entries(corners), is_hub(corners) {}

  std::vector<std::vector<Entry>> entries;
  std::vector<bool> is_hub;
};

/// This is Dijkstra's algorithm on the visibility graph. It stops at each corner that is reached as
/// soon through a chosen hub, as in pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
class PrunedDijkstra {
 public:
  PrunedDijkstra(const VisibilityGraph& visibility, const PartialLabels& partial)
      : visibility_(&visibility),
        partial_(&partial),
        scanner_(visibility.corners().map(), true),
        visits_(visibility.corners().size()),
        from_root_(visits_.size(), infinite_distance) {}

  /// Returns the tree, in depth-first order, of the shortest paths from `root` that pass no hub. It
  /// omits paths that point into the wall at either end, since no longer path can contain them.
  hub::Tree grow(CornerId root) {
    for (const CornerId corner : touched_) {
      visits_[corner] = {};
    }
    for (const auto [distance, hub] : partial_->entries[root]) {
      from_root_[hub] = distance;
    }
    search(root);
    for (const PartialLabels::Entry& entry : partial_->entries[root]) {
      from_root_[entry.hub] = infinite_distance;
    }
    hub::Tree tree{{root, 0}};
    for (const CornerId corner : reached().subspan(1)) {
      if (Visit& visit = visits_[corner]; visit.passes_ends) {
        visit.place = static_cast<std::uint32_t>(tree.size());
        tree.push_back({corner, visits_[visit.parent].place});
      }
    }
    return hub::in_depth_first_order(std::move(tree));
  }

  /// Returns every corner that the last search reached by a shortest path without a hub, even those
  /// that `grow` left out of its tree. Parents come first.
  [[nodiscard]] std::span<const CornerId> reached() const { return reached_; }
  [[nodiscard]] Distance distance_to(CornerId corner) const { return visits_[corner].distance; }

 private:
  struct Visit {
    Distance distance = infinite_distance;
    CornerId parent = no_corner;
    Tangent arrival{};
    bool is_closed = false;
    /// True if the path can be extended at both ends, since it points into the wall at neither.
    bool passes_ends = false;
    /// This is the corner's index in the tree that `grow` builds, before the tree is reordered.
    std::uint32_t place = 0;
  };

  void search(CornerId root) {
    touched_.assign(1, root);
    reached_.assign(1, root);
    visits_[root] = {.distance = 0, .is_closed = true, .passes_ends = true};
    open_.clear();
    const Corner origin = visibility_->corners()[root];
    for (const Point point : scanner_.scan_around(origin.point)) {
      offer(root, visibility_->corners().arc_to(origin.point, point),
            origin.tangent_of(point - origin.point).side != Tangent::head_on);
    }
    while (!open_.empty()) {
      const CornerId corner = open_.pop().note;
      Visit& visit = visits_[corner];
      if (std::exchange(visit.is_closed, true) || (visit.parent != root && is_covered(corner))) {
        continue;
      }
      reached_.push_back(corner);
      if (visit.arrival.side != Tangent::head_on) {
        visibility_->for_each_after(corner, visit.arrival, scanner_, [&](const VisibilityArc& arc) {
          offer(corner, arc, visit.passes_ends);
        });
      }
    }
  }

  void offer(CornerId from, const VisibilityArc& arc, bool passes_root) {
    Visit& visit = visits_[arc.corner];
    const Distance distance = visits_[from].distance + arc.length;
    if (distance < visit.distance && !partial_->is_hub[arc.corner]) {
      touched_.push_back(arc.corner);
      visit = {distance, from, arc.arrival, false,
               passes_root && arc.arrival.side != Tangent::head_on};
      open_.push({distance, {}, arc.corner});
    }
  }

  /// True if a path from the root through a hub reaches `corner` as soon. The latest hubs are tried
  /// first, since they are the nearest and so the likeliest.
  [[nodiscard]] bool is_covered(CornerId corner) const {
    const std::vector<PartialLabels::Entry>& entries = partial_->entries[corner];
    return std::any_of(entries.rbegin(), entries.rend(),
                       [this, own = visits_[corner].distance](const PartialLabels::Entry& entry) {
                         return from_root_[entry.hub] + entry.distance <= own;
                       });
  }

  const VisibilityGraph* visibility_;
  const PartialLabels* partial_;
  VisibilityScanner scanner_;
  HeapQueue open_;
  std::vector<Visit> visits_;
  std::vector<CornerId> touched_;
  std::vector<CornerId> reached_;
  /// This holds the distance from the search's root to each of its hubs, and infinity for others.
  std::vector<Distance> from_root_;
};

}  // namespace gridpath::anyangle
