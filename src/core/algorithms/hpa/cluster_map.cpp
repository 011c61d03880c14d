#include "algorithms/hpa/cluster_map.hpp"

#include <algorithm>
#include <bit>

#include "grid/path.hpp"
#include "support/job.hpp"
#include "support/sort.hpp"

namespace gridpath {

ClusterMap::ClusterMap(const MoveGraph& graph, int side, const Job& job)
    : graph_(&graph),
      side_(side),
      waypoint_bits_(std::bit_width((4U * side) - 5)),
      layout_{(graph.extent().width + side - 1) / side, (graph.extent().height + side - 1) / side},
      clusters_(layout_.cell_count()) {
  rebuild(std::array{whole(graph.extent())}, job);
}

std::vector<CellIndex> ClusterMap::numbers_of(std::span<const Area> areas, int margin) const {
  std::vector<CellIndex> numbers;
  for (const auto [first, end] : areas) {
    const Area touched{{first.x / side_, first.y / side_},
                       {(end.x + side_ - 1) / side_, (end.y + side_ - 1) / side_}};
    for_each_point(touched.grown(margin, margin, layout_),
                   [&](Point place) { numbers.push_back(layout_.index_of(place)); });
  }
  sort_range(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

void ClusterMap::rebuild(std::span<const Area> areas, const Job& job) {
  ++rebuilds_;
  // Exits lie closer on terrain, where smoothing is worse at repairing a badly placed crossing.
  const int spacing = std::max(side_ / (graph_->has_costs() ? 4 : 2), 2);
  const std::vector<CellIndex> touched = numbers_of(areas, 0);
  const std::size_t batch = std::max<std::size_t>(layout_.width, 8 * job.worker_count());
  for (std::size_t first = 0; first < touched.size(); first += batch) {
    job.parallel_for(std::min(batch, touched.size() - first), [&](std::size_t item, std::size_t) {
      const CellIndex number = touched[first + item];
      const Area square = square_at(layout_.point_at(number) * side_, side_);
      clusters_[number] = Cluster(*graph_, square.grown(0, 0, graph_->extent()), spacing);
    });
    job.report(static_cast<double>(first) / static_cast<double>(touched.size()));
  }
  for (const CellIndex number : numbers_of(areas, 1)) {
    link(clusters_[number]);
  }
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
