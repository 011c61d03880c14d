#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "algorithms/hub/cells/routes.hpp"
#include "grid/move_graph.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

/// An open cell's number, at first in reading order and later by rank, with 0 the most important.
using Node = std::uint32_t;

/// Travel away from a node, or toward it. Where the two cost the same, only the first is kept.
using Side = std::size_t;
inline constexpr Side outward = 0;
inline constexpr Side inward = 1;

/// Sums of the same steps in another order differ in their last bits. They must still tie, since
/// ties are what keeps the index small in areas of one cost.
[[nodiscard]] inline bool is_no_dearer(double cost, double other) {
  return cost <= other * (1 + 1e-13);
}

/// Joins the node that holds it to its head, which holds the mirror image.
struct Link {
  /// By side; `wall` if it cannot be travelled that way.
  std::array<double, 2> costs;
  /// By side, but both are written from the holder to the head.
  std::array<Route, 2> routes;
  Node head;

  [[nodiscard]] bool is_closed() const { return costs == std::array{wall, wall}; }

  [[nodiscard]] Link mirrored(Node holder) const {
    return {{costs[inward], costs[outward]},
            {Routes::reversed(routes[inward]), Routes::reversed(routes[outward])},
            holder};
  }
};

using Links = std::vector<Link>;

/// A graph on the open cells. A node that has been ranked keeps only its links to higher ones.
struct Network {
  /// 1 or 2.
  std::size_t sides;
  std::vector<PackedPoint> cells;
  std::vector<Links> links;
  Routes routes;

  [[nodiscard]] Side other(Side side) const { return sides - 1 - side; }
};

[[nodiscard]] std::size_t count_sides(const MoveGraph& graph);

/// A link for each legal move. Costs may differ from the true ones, but rank all paths alike.
[[nodiscard]] Network network_of(const MoveGraph& graph, const Job& job);

/// Numbers the nodes as `order` lists them.
void renumber(Network& network, const std::vector<Node>& order);

}  // namespace gridpath::cell_hub
