#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "algorithms/hub/cells/cell_graph.hpp"
#include "algorithms/hub/common/hub_selection.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::hub::cells {

/// The core is the nodes that contraction has left. They are ranked most important first, and each
/// keeps its costs to the ranked nodes that it needs as hubs. This is pruned landmark labelling
/// (Akiba, Iwata and Yoshida, 2013).
struct Core {
#pragma pack(push, 4)
  struct CostTo {
    double cost;
    /// In an arc this is the node that it leads to, and in a hub label it is the hub's rank.
    std::uint32_t to;
  };
#pragma pack(pop)

  /// Holds each node's arcs and hub label for one direction: away from the node, or toward it.
  struct SideData {
    std::vector<std::vector<CostTo>> arcs;
    /// This holds, for each node, the costs between it and its hubs, sorted by the hubs' ranks.
    std::vector<std::vector<CostTo>> labels;
  };

  static constexpr std::uint32_t unranked = ~std::uint32_t{0};

  Core(const CellGraph& cell_graph, Node count) : sides(cell_graph.sides), ranks(count, unranked) {
    for (Side side = 0; side < sides.size(); ++side) {
      sides[side].arcs.resize(count);
      sides[side].labels.resize(count);
      for (Node node = 0; node < count; ++node) {
        for (const Edge& edge : cell_graph.edges[node]) {
          if (edge.costs[side] < wall) {
            sides[side].arcs[node].push_back({edge.costs[side], edge.head});
          }
        }
      }
    }
  }

  [[nodiscard]] Node size() const { return static_cast<Node>(ranks.size()); }
  [[nodiscard]] Side other(Side side) const { return sides.size() - 1 - side; }

  std::vector<SideData> sides;
  std::vector<std::uint32_t> ranks;
  /// This lists the nodes that have been ranked so far, from the highest down.
  std::vector<Node> order;
};

/// This is a tree of shortest paths from or to one root, without those that an already chosen hub
/// can match in cost. Its entries are sorted by cost, and a parent comes before its children.
struct PrunedTree {
  struct Entry {
    double cost;
    Node node;
    /// This is the index of the parent's entry. The root is its own parent.
    std::uint32_t parent;
  };

  std::vector<Entry> entries;
  /// This counts the nodes that the search reached, whether they joined the tree or not.
  std::size_t work = 0;

  [[nodiscard]] Tree without_costs() const {
    Tree tree(entries.size());
    std::ranges::transform(entries, tree.begin(),
                           [](Entry entry) { return TreeNode{entry.node, entry.parent}; });
    return tree;
  }
};

/// This is Dijkstra's algorithm on the uncontracted nodes. It does not go past a node that a path
/// through an already chosen hub reaches as cheaply. Each thread has its own.
class PrunedDijkstra {
 public:
  explicit PrunedDijkstra(const Core& core)
      : core_(&core), to_hub_(core.size(), wall), costs_(to_hub_), parents_(core.size()) {}

  [[nodiscard]] PrunedTree grow(Node root, Side side) {
    const Core::SideData& own = core_->sides[side];
    const Core::SideData& facing = core_->sides[core_->other(side)];
    for (const Core::CostTo& hub : own.labels[root]) {
      to_hub_[hub.to] = hub.cost;
    }
    PrunedTree tree;
    touched_.assign(1, root);
    costs_[root] = 0;
    parents_[root] = 0;
    for (open_.reset({0, {}, root}); !open_.empty();) {
      const OpenEntry entry = open_.pop();
      const Node node = entry.note;
      const double cost = costs_[node];
      if (entry.key != std::bit_cast<std::uint64_t>(cost) || core_->ranks[node] != Core::unranked ||
          (node != root && is_covered(facing.labels[node], cost))) {
        continue;
      }
      const auto place = static_cast<std::uint32_t>(tree.entries.size());
      tree.entries.push_back({cost, node, parents_[node]});
      for (const Core::CostTo& arc : own.arcs[node]) {
        if (const double onward = cost + arc.cost; onward < costs_[arc.to]) {
          if (costs_[arc.to] == wall) {
            touched_.push_back(Node{arc.to});
          }
          costs_[arc.to] = onward;
          parents_[arc.to] = place;
          open_.push({std::bit_cast<std::uint64_t>(onward), {}, arc.to});
        }
      }
    }
    for (const Node node : touched_) {
      costs_[node] = wall;
    }
    for (const Core::CostTo& hub : own.labels[root]) {
      to_hub_[hub.to] = wall;
    }
    tree.work = touched_.size();
    return tree;
  }

 private:
  /// True if the path between the search's root and the node that owns `label` costs at most `cost`
  /// through one of the label's hubs. The latest hubs lie nearest, so they are tried first.
  [[nodiscard]] bool is_covered(const std::vector<Core::CostTo>& label, double cost) const {
    return std::any_of(label.rbegin(), label.rend(), [&](const Core::CostTo& hub) {
      return costs_no_more(to_hub_[hub.to] + hub.cost, cost);
    });
  }

  const Core* core_;
  /// `to_hub_` holds the cost between the search's root and each of its hubs, by rank, and `costs_`
  /// that between the root and each node. Between searches, every entry of both is infinite.
  std::vector<double> to_hub_;
  std::vector<double> costs_;
  std::vector<std::uint32_t> parents_;
  std::vector<Node> touched_;
  HeapQueue open_;
};

}  // namespace gridpath::hub::cells
