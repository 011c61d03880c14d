#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/hpa/cluster.hpp"
#include "grid/area.hpp"
#include "grid/move_graph.hpp"
#include "support/job.hpp"

namespace gridpath {

/// Holds a map that is cut into clusters. Each cluster has a node number for every cell of its
/// border, so it can be built again without renumbering the others.
class ClusterMap {
 public:
  ClusterMap(const MoveGraph& graph, int side, const Job& job);

  /// Rebuilds the clusters that overlap `areas`, and updates their neighbours' steps into them.
  void rebuild(std::span<const Area> areas, const Job& job);

  /// Returns how often `rebuild` has run, by which a search can tell that clusters have changed.
  [[nodiscard]] std::uint64_t rebuilds() const { return rebuilds_; }
  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] std::size_t node_count() const { return clusters_.size() << waypoint_bits_; }

  [[nodiscard]] const Cluster& around(Point cell) const { return clusters_[number_at(cell)]; }
  [[nodiscard]] const Cluster& of_node(std::uint32_t node) const {
    return clusters_[node >> waypoint_bits_];
  }
  [[nodiscard]] std::uint32_t first_node_around(Point cell) const {
    return number_at(cell) << waypoint_bits_;
  }
  [[nodiscard]] std::uint32_t waypoint_of(std::uint32_t node) const {
    return node & ((1U << waypoint_bits_) - 1);
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] std::uint32_t number_at(Point cell) const {
    return layout_.index_of({cell.x / side_, cell.y / side_});
  }
  /// Returns the numbers of the clusters that overlap `areas`, or are within `margin` clusters.
  [[nodiscard]] std::vector<CellIndex> numbers_of(std::span<const Area> areas, int margin) const;
  void link(Cluster& cluster) const;

  const MoveGraph* graph_;
  int side_;
  unsigned waypoint_bits_;
  Extent layout_;
  std::vector<Cluster> clusters_;
  std::uint64_t rebuilds_ = 0;
};

}  // namespace gridpath
