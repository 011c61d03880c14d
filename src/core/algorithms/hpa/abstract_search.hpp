#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/hpa/cluster_map.hpp"
#include "algorithms/hpa/grid_smoother.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "gridpath/observer.hpp"
#include "search/heap_queue.hpp"
#include "search/heuristic.hpp"
#include "search/node_table.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Runs A* on HPA*'s abstract graph. A node is a border cell at which a path enters a cluster, and
/// an arc runs across the cluster and one step out of it. If clusters are rebuilt during a search,
/// it may miss a path, or give one that has no gaps but crosses walls.
class AbstractSearch {
 public:
  AbstractSearch(const MoveGraph& graph, const ClusterMap& clusters);

  void start(Query query);
  /// Expands at most `budget` nodes, and adds that work to `counters`.
  Status advance(std::uint64_t budget, Counters& counters);

  /// Returns the goal once it is found, and until then the reached cell that is nearest to it.
  [[nodiscard]] Point end() const { return arrivals_[end_node_].at; }
  /// Replaces `turns` with the turning points of the smoothed path to `end()`.
  void write_turns(Path& turns);

 private:
  /// Says how a node was reached. It holds cells, since a rebuild renumbers a cluster's waypoints.
  struct Arrival {
    PackedPoint at;
    std::uint32_t parent;
    /// The path left the parent's cluster from this cell.
    PackedPoint exit;
  };

  void expand(std::uint32_t node);
  void expand_start();
  void relax_goal(const Cluster& cluster, std::uint32_t node, std::uint32_t waypoint);
  void relax(std::uint32_t node, double cost, Arrival arrival);

  void refine_backward();
  void append_path(Point from, Point waypoint_cell);
  [[nodiscard]] bool is_path_legal() const;

  const MoveGraph* graph_;
  const ClusterMap* clusters_;
  Query query_;
  HeuristicFunction<double> estimate_;
  std::uint32_t start_node_;
  std::uint32_t goal_node_;
  std::uint32_t end_node_;
  /// This is the squared distance from `end()` to the goal.
  int end_distance_ = 0;
  std::uint64_t rebuilds_at_start_ = 0;
  /// This counts the nodes that the current call of `advance` has put on the open list.
  std::uint64_t generated_ = 0;
  NodeTable<double> nodes_;
  PageArray<Arrival> arrivals_;
  /// An entry's `note` is its node.
  HeapQueue open_;
  GridSmoother smoother_;
  std::vector<PackedPoint> cells_;
};

}  // namespace gridpath
