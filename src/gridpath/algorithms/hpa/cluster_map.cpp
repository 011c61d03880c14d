#include "gridpath/algorithms/hpa/cluster_map.hpp"

#include <algorithm>
#include <bit>

#include "gridpath/grid/path.hpp"
#include "gridpath/support/parallel.hpp"

namespace gridpath {

ClusterMap::ClusterMap(const MoveGraph& graph, int side, const Progress& progress)
    : graph_(&graph),
      side_(side),
      waypoint_bits_(std::bit_width((4U * side) - 5)),
      layout_{(graph.extent().width + side - 1) / side, (graph.extent().height + side - 1) / side},
      clusters_(layout_.cell_count()) {
  rebuild(whole(graph.extent()), progress);
}

void ClusterMap::rebuild(Area area, const Progress& progress) {
  // Straightening mends a path that crosses in the wrong place, but less well where costs vary.
  const int spacing = std::max(side_ / (graph_->has_costs() ? 4 : 2), 2);
  const Area touched{{area.first.x / side_, area.first.y / side_},
                     {(area.end.x + side_ - 1) / side_, (area.end.y + side_ - 1) / side_}};
  for (int y = touched.first.y; y < touched.end.y; ++y) {
    run_on_pool(touched.extent().width, [&](std::size_t column, std::size_t) {
      const Point place{touched.first.x + static_cast<int>(column), y};
      clusters_[layout_.index_of(place)] =
          Cluster(*graph_, square_at(place * side_, side_).grown(0, 0, graph_->extent()), spacing);
    });
    progress(static_cast<double>(y) / layout_.height);
  }
  for_each_point(touched.grown(1, 1, layout_),
                 [&](Point place) { link(clusters_[layout_.index_of(place)]); });
}

void ClusterMap::link(Cluster& cluster) const {
  for (Crossing& crossing : cluster.crossings()) {
    const PathView waypoints = around(crossing.to).waypoints();
    crossing.node = first_node_around(crossing.to) +
                    (std::ranges::find(waypoints, crossing.to) - waypoints.begin());
  }
}

std::size_t ClusterMap::bytes() const {
  std::size_t sum = 0;
  for (const Cluster& cluster : clusters_) {
    sum += cluster.bytes();
  }
  return sum;
}

}  // namespace gridpath
