#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "algorithms/hub/common/node.hpp"
#include "grid/direction.hpp"
#include "grid/move_graph.hpp"
#include "gridpath/error.hpp"
#include "support/job.hpp"
#include "support/sort.hpp"

namespace gridpath::hub::cells {

/// A path id names a sequence of steps. It is a single direction, or a number that `PathStore` has
/// given out.
using PathId = std::uint32_t;

/// This stores each path as two shorter paths end to end, or as one extra step of the graph. The
/// lowest bit of a stored path's id reverses the path.
class PathStore {
 public:
  [[nodiscard]] static PathId reversed(PathId path) {
    return path < single_steps ? PathId{opposite(static_cast<Direction>(path))} : path ^ 1;
  }

  [[nodiscard]] PathId join(PathId first, PathId second) {
    if (halves_.size() >= most_joins) {
      throw Error("the map is too large for hub; use astar or hpa", ErrorKind::too_large);
    }
    halves_.push_back({first, second});
    return static_cast<PathId>(single_steps + (2 * (halves_.size() - 1)));
  }

  /// Returns the path of one extra step, which changes the column and row by `offset`.
  [[nodiscard]] PathId extra_step(Point offset) {
    return join(is_extra_step, std::bit_cast<PathId>(pack(offset)));
  }

  /// Calls `visit` with each step's `Direction`, and `visit_extra` with each extra step's offset.
  template <class Visit, class VisitExtra>
  void for_each_step(PathId path, Visit& visit, VisitExtra& visit_extra) const {
    while (path >= single_steps) {
      const auto [first, second] = halves_[(path - single_steps) / 2];
      const bool is_reversed = (path & 1) != 0;
      if (first == is_extra_step) {
        visit_extra(Point(std::bit_cast<PackedPoint>(second)) * (is_reversed ? -1 : 1));
        return;
      }
      for_each_step(is_reversed ? reversed(second) : first, visit, visit_extra);
      path = is_reversed ? reversed(first) : second;
    }
    visit(static_cast<Direction>(path));
  }

 private:
  static constexpr PathId single_steps = 8;
  static constexpr PathId is_extra_step = ~PathId{0};
  static constexpr std::size_t most_joins = 2'000'000'000;

  std::vector<std::array<PathId, 2>> halves_;
};

/// A side is a direction of travel: `forward` is away from a node, and `backward` is toward it. If
/// the two always cost the same, only the forward side is stored.
using Side = std::size_t;
inline constexpr Side forward = 0;
inline constexpr Side backward = 1;

/// True if `cost` is at most `other`, apart from rounding. Sums of the same steps in another order
/// differ in their last bits, but must still tie, since ties keep the index small in areas of one
/// cost.
[[nodiscard]] inline bool costs_no_more(double cost, double other) {
  return cost <= other * (1 + 1e-13);
}

/// An edge is stored at one node and leads to the node `head`, which stores the reverse edge.
struct Edge {
  /// These are the costs of travelling to the head and of travelling back from it. A direction in
  /// which the edge cannot be used costs `wall`, which is infinite.
  std::array<double, 2> costs;
  /// These are the paths for travel to the head and back. Both list their steps toward the head.
  std::array<PathId, 2> paths;
  Node head;

  [[nodiscard]] bool is_closed() const { return costs == std::array{wall, wall}; }

  /// Returns the edge as its head holds it. `holder` is the node that holds this edge.
  [[nodiscard]] Edge reversed(Node holder) const {
    return {{costs[backward], costs[forward]},
            {PathStore::reversed(paths[backward]), PathStore::reversed(paths[forward])},
            holder};
  }

  void keep_cheaper(const Edge& other) {
    for (const Side side : {forward, backward}) {
      if (other.costs[side] < costs[side]) {
        costs[side] = other.costs[side];
        paths[side] = other.paths[side];
      }
    }
  }
};

using Edges = std::vector<Edge>;

/// The cell graph has a node for each open cell. A node that has been ranked keeps only its edges
/// to higher nodes.
struct CellGraph {
  /// This is 2 if both directions of travel are stored. If it is 1, an edge costs the mean of the
  /// two, which is enough if a path and its reverse differ only by the costs of their end cells.
  std::size_t sides;
  std::vector<PackedPoint> cells;
  std::vector<Edges> edges;
  PathStore paths;
};

/// Adds an edge for each extra step of a cell, and leaves only one edge to each head.
inline void add_extra_edges(const MoveGraph& graph, Point at, std::span<const Node> node_at,
                            CellGraph& cell_graph) {
  Edges& edges = cell_graph.edges.back();
  for (const Side side : {forward, backward}) {
    graph.for_each_extra_step(at, side == forward ? Flow::from : Flow::to, [&](const Step& extra) {
      const PathId path = cell_graph.paths.extra_step(extra.to - at);
      edges.push_back({{wall, wall}, {path, path}, node_at[graph.extent().index_of(extra.to)]});
      edges.back().costs[side] = extra.cost;
    });
  }
  std::ranges::stable_sort(edges, {}, &Edge::head);
  std::size_t kept = 0;
  for (const Edge& edge : edges) {
    if (kept > 0 && edges[kept - 1].head == edge.head) {
      edges[kept - 1].keep_cheaper(edge);
    } else {
      edges[kept++] = edge;
    }
  }
  edges.resize(kept);
}

/// Returns the graph with an edge for each legal move. Its costs may differ from the true ones, but
/// the same paths between two cells are the cheapest.
[[nodiscard]] inline CellGraph build_cell_graph(const MoveGraph& graph, const Job& job) {
  const Extent extent = graph.extent();
  CellGraph cell_graph{.sides = graph.is_symmetric_between_ends() ? 1U : 2U};
  std::vector<Node> node_at(extent.cell_count());
  for_each_point(extent, [&](Point at) {
    if (graph.open().test(at)) {
      node_at[extent.index_of(at)] = static_cast<Node>(cell_graph.cells.size());
      cell_graph.cells.push_back(pack(at));
    }
  });
  cell_graph.edges.reserve(cell_graph.cells.size());
  for (const Point at : cell_graph.cells) {
    job.poll_at_times(cell_graph.edges.size());
    Edges& edges = cell_graph.edges.emplace_back();
    const DirectionSet out = graph.moves(at);
    const DirectionSet in = graph.moves_for(Flow::to)[extent.index_of(at)];
    edges.reserve(std::popcount((out | in).bits));
    for (const Direction direction : out | in) {
      const Point next = at + step(direction);
      edges.push_back({{out.has(direction) ? graph.exact_step_cost(at, next) : wall,
                        in.has(direction) ? graph.exact_step_cost(next, at) : wall},
                       {direction, direction},
                       node_at[extent.index_of(next)]});
    }
    if (graph.has_extra_steps(extent.index_of(at))) {
      add_extra_edges(graph, at, node_at, cell_graph);
    }
    for (Edge& edge : cell_graph.sides == 1 ? std::span(edges) : std::span<Edge>()) {
      edge.costs.fill((edge.costs[forward] + edge.costs[backward]) / 2);
    }
  }
  return cell_graph;
}

/// Renumbers the nodes so that `order[n]` becomes node n, and sorts each node's edges by their
/// heads.
inline void renumber(CellGraph& cell_graph, const std::vector<Node>& order) {
  std::vector<Node> number_of(order.size());
  std::vector<PackedPoint> cells(order.size());
  std::vector<Edges> edges(order.size());
  for (Node number = 0; number < order.size(); ++number) {
    number_of[order[number]] = number;
    cells[number] = cell_graph.cells[order[number]];
    edges[number] = std::move(cell_graph.edges[order[number]]);
  }
  for (Edges& held : edges) {
    for (Edge& edge : held) {
      edge.head = number_of[edge.head];
    }
    sort_range(held, {}, &Edge::head);
  }
  cell_graph.cells = std::move(cells);
  cell_graph.edges = std::move(edges);
}

}  // namespace gridpath::hub::cells
