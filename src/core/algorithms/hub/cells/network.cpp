#include "algorithms/hub/cells/network.hpp"

#include <algorithm>
#include <bit>

namespace gridpath::cell_hub {

/// With 4 moves, paying for the cell entered differs from paying the mean only by half the costs of
/// a path's two ends.
std::size_t count_sides(const MoveGraph& graph) {
  return graph.is_symmetric_between_ends() ? 1 : 2;
}

Network network_of(const MoveGraph& graph, const Job& job) {
  const Extent extent = graph.extent();
  Network network{.sides = count_sides(graph)};
  std::vector<Node> node_at(extent.cell_count());
  for_each_point(extent, [&](Point at) {
    if (graph.open().test(at)) {
      node_at[extent.index_of(at)] = static_cast<Node>(network.cells.size());
      network.cells.push_back(pack(at));
    }
  });
  network.links.reserve(network.cells.size());
  for (const Point at : network.cells) {
    job.poll_at_times(network.links.size());
    Links& links = network.links.emplace_back();
    links.reserve(std::popcount(graph.moves(at).bits));
    for (const Direction direction : graph.moves(at)) {
      const Point next = at + step(direction);
      std::array costs{graph.exact_step_cost(at, next), graph.exact_step_cost(next, at)};
      if (network.sides == 1) {
        costs.fill((costs[outward] + costs[inward]) / 2);
      }
      links.push_back({costs, {direction, direction}, node_at[extent.index_of(next)]});
    }
  }
  return network;
}

void renumber(Network& network, const std::vector<Node>& order) {
  std::vector<Node> number_of(order.size());
  std::vector<PackedPoint> cells(order.size());
  std::vector<Links> links(order.size());
  for (Node number = 0; number < order.size(); ++number) {
    number_of[order[number]] = number;
    cells[number] = network.cells[order[number]];
    links[number] = std::move(network.links[order[number]]);
  }
  for (Links& held : links) {
    for (Link& link : held) {
      link.head = number_of[link.head];
    }
    std::ranges::sort(held, {}, &Link::head);
  }
  network.cells = std::move(cells);
  network.links = std::move(links);
}

}  // namespace gridpath::cell_hub
