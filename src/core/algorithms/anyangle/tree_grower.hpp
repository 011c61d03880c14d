#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/anyangle/sight_graph.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::plane {

/// The hubs that have been chosen so far, and enough of each corner's distances to them to give
/// the true distance of any two corners that have a hub on their shortest path.
struct Cover {
  struct Entry {
    Distance distance;
    std::uint32_t hub;
  };

  explicit Cover(CornerId corners) : entries(corners), is_hub(corners) {}

  std::vector<std::vector<Entry>> entries;
  std::vector<bool> is_hub;
};

/// A node of a tree that is listed depth first, with the largest child first.
struct Branch {
  CornerId corner;
  std::uint32_t parent;
  /// Of its subtree, which follows it.
  std::uint32_t size;
};

/// Grows trees of the shortest paths that the cover still lacks (Akiba, Iwata and Yoshida, 2013).
class TreeGrower {
 public:
  TreeGrower(const SightGraph& sights, const Cover& cover);

  /// Returns those paths that can be part of a longer one, as they pass both their ends.
  std::vector<Branch> grow(CornerId root);

  /// The ends of all those paths, parents first.
  [[nodiscard]] std::span<const CornerId> reached() const { return reached_; }
  [[nodiscard]] Distance distance_to(CornerId corner) const { return visits_[corner].distance; }

 private:
  struct Visit {
    Distance distance = far;
    CornerId parent = no_corner;
    Bearing arrival{};
    bool is_closed = false;
    bool passes_ends = false;
  };
  struct Layout {
    std::uint32_t size;
    std::uint32_t place;
    /// Where the next child goes, but for the largest.
    std::uint32_t free_place;
    CornerId largest_child;
  };

  void search(CornerId root);
  void offer(CornerId from, const Sight& sight, bool passes_root);
  [[nodiscard]] bool is_covered(CornerId corner) const;
  [[nodiscard]] std::vector<Branch> lay_out();

  const SightGraph* sights_;
  const Cover* cover_;
  Scanner scanner_;
  HeapQueue open_;
  std::vector<Visit> visits_;
  std::vector<Layout> layouts_;
  std::vector<CornerId> touched_;
  std::vector<CornerId> reached_;
  std::vector<CornerId> kept_;
  /// By hub.
  std::vector<Distance> from_root_;
};

}  // namespace gridpath::plane
