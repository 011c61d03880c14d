#include "algorithms/hub/cells/crown.hpp"

#include <algorithm>
#include <bit>

namespace gridpath::cell_hub {

Crown::Crown(const Network& network, Node count) : views(network.sides), ranks(count, unranked) {
  for (Side side = 0; side < views.size(); ++side) {
    views[side].edges.resize(count);
    views[side].labels.resize(count);
    for (Node node = 0; node < count; ++node) {
      for (const Link& link : network.links[node]) {
        if (link.costs[side] < wall) {
          views[side].edges[node].push_back({link.costs[side], link.head});
        }
      }
    }
  }
}

TreeGrower::TreeGrower(const Crown& crown)
    : crown_(&crown), to_hub_(crown.size(), wall), costs_(to_hub_), parents_(crown.size()) {}

/// The lowest hubs come first, since they lie nearest to the edge of a tree.
bool TreeGrower::is_covered(const std::vector<Crown::Reach>& label, double cost) const {
  return std::any_of(label.rbegin(), label.rend(), [&](const Crown::Reach& hub) {
    return is_no_dearer(to_hub_[hub.to] + hub.cost, cost);
  });
}

Tree TreeGrower::grow(Node root, Side side) {
  const Crown::View& own = crown_->views[side];
  const Crown::View& facing = crown_->views[crown_->other(side)];
  for (const Crown::Reach& hub : own.labels[root]) {
    to_hub_[hub.to] = hub.cost;
  }
  Tree tree;
  seen_.assign(1, root);
  costs_[root] = 0;
  parents_[root] = 0;
  for (open_.reset({0, {}, root}); !open_.empty();) {
    const OpenEntry entry = open_.pop();
    const Node node = entry.note;
    const double cost = costs_[node];
    if (entry.key != std::bit_cast<std::uint64_t>(cost) || crown_->ranks[node] != Crown::unranked ||
        (node != root && is_covered(facing.labels[node], cost))) {
      continue;
    }
    const auto place = static_cast<std::uint32_t>(tree.branches.size());
    tree.branches.push_back({cost, node, parents_[node]});
    for (const Crown::Reach& edge : own.edges[node]) {
      if (const double onward = cost + edge.cost; onward < costs_[edge.to]) {
        if (costs_[edge.to] == wall) {
          seen_.push_back(Node{edge.to});
        }
        costs_[edge.to] = onward;
        parents_[edge.to] = place;
        open_.push({std::bit_cast<std::uint64_t>(onward), {}, edge.to});
      }
    }
  }
  for (const Node node : seen_) {
    costs_[node] = wall;
  }
  for (const Crown::Reach& hub : own.labels[root]) {
    to_hub_[hub.to] = wall;
  }
  tree.work = seen_.size();
  return tree;
}

}  // namespace gridpath::cell_hub
