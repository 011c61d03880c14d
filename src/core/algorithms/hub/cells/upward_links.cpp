#include "algorithms/hub/cells/upward_links.hpp"

#include <algorithm>

namespace gridpath::cell_hub {
namespace {

/// The ways from a tree's nodes to its root, each joined up when it is first asked for.
class WaysToRoot {
 public:
  struct Way {
    double cost = wall;
    Route route = 0;
  };

  WaysToRoot(Network& network, const KeptTree& tree)
      : network_(&network), tree_(&tree), ways_(tree.branches.size()) {}

  Way from(std::uint32_t place) {
    for (auto at = place; at != 0 && ways_[at].cost == wall; at = tree_->branches[at].parent) {
      unknown_.push_back(at);
    }
    for (; !unknown_.empty(); unknown_.pop_back()) {
      ways_[unknown_.back()] = by_parent(tree_->branches[unknown_.back()]);
    }
    return ways_[place];
  }

 private:
  Way by_parent(KeptTree::Branch branch) {
    const Link& link = *std::ranges::lower_bound(
        network_->links[branch.node], tree_->branches[branch.parent].node, {}, &Link::head);
    const Way first{link.costs[tree_->side], link.routes[tree_->side]};
    const Way rest = ways_[branch.parent];
    return branch.parent == 0
               ? first
               : Way{first.cost + rest.cost, network_->routes.join(first.route, rest.route)};
  }

  Network* network_;
  const KeptTree* tree_;
  std::vector<Way> ways_;
  std::vector<std::uint32_t> unknown_;
};

}  // namespace

void link_upward(Network& network, const std::vector<std::uint32_t>& ranks,
                 const std::vector<KeptTree>& trees, const Job& job) {
  std::vector<Links> upward(ranks.size());
  for (const KeptTree& tree : trees) {
    job.poll();
    const Node hub = tree.branches[0].node;
    WaysToRoot ways(network, tree);
    std::vector<std::uint32_t> highest(tree.branches.size(), ~std::uint32_t{0});
    for (std::uint32_t place = 1; place < highest.size(); ++place) {
      const auto [node, parent] = tree.branches[place];
      highest[place] = std::min(highest[parent], ranks[node]);
      if (highest[place] == ranks[node] && ranks[hub] < ranks[node]) {
        Links& links = upward[node];
        if (links.empty() || links.back().head != hub) {
          links.push_back({{wall, wall}, {}, hub});
        }
        const auto [cost, route] = ways.from(place);
        links.back().costs[tree.side] = cost;
        links.back().routes[tree.side] = route;
      }
    }
  }
  std::ranges::move(upward, network.links.begin());
}

}  // namespace gridpath::cell_hub
