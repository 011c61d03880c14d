#include "algorithms/hub/common/hub_selection.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <span>
#include <utility>

namespace gridpath::hub {
namespace {

/// Holds all sampled shortest-path trees in one array, and tracks which of their paths pass no
/// chosen hub yet. Each tree node stands for the path from its root to itself.
class Forest {
 public:
  Forest(std::vector<Tree> trees, Node node_count) : firsts_(node_count + 2) {
    for (Tree& tree : trees) {
      const auto root = static_cast<std::uint32_t>(nodes_.size());
      for (const TreeNode& entry : std::exchange(tree, {})) {
        nodes_.emplace_back(entry).parent += root;
        paths_.push_back(entry.size);
        ++firsts_[entry.node + 2];
      }
    }
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    places_.resize(nodes_.size());
    for (std::uint32_t place = 0; place < nodes_.size(); ++place) {
      places_[firsts_[nodes_[place].node + 1]++] = place;
    }
    uncovered_ = nodes_.size();
  }

  [[nodiscard]] std::size_t uncovered() const { return uncovered_; }

  /// Rates `node` as the next hub by the sampled paths through it that have no hub. It never rises.
  [[nodiscard]] std::uint64_t score(Node node, RootBias bias) const {
    const bool caps = bias == RootBias::cap_by_nearness;
    std::uint64_t sum = 0;
    std::uint32_t most = 0;
    for (const std::uint32_t place : places_of(node)) {
      sum += caps ? std::min(paths_[place], nodes_[place].settled_before + 1) : paths_[place];
      most = std::max(most, paths_[place]);
    }
    return caps ? sum : (8 * (sum - most)) + most;
  }

  /// Records that `node` is now a hub, so that the paths through it no longer count in any score.
  void cover(Node node) {
    for (const std::uint32_t place : places_of(node)) {
      if (const std::uint32_t paths = paths_[place]; paths > 0) {
        uncovered_ -= paths;
        std::fill_n(paths_.data() + place, nodes_[place].size, 0);
        for (std::uint32_t above = place; nodes_[above].parent != above;) {
          above = nodes_[above].parent;
          paths_[above] -= paths;
        }
      }
    }
  }

 private:
  [[nodiscard]] std::span<const std::uint32_t> places_of(Node node) const {
    return {places_.data() + firsts_[node], places_.data() + firsts_[node + 1]};
  }

  std::vector<TreeNode> nodes_;
  /// For each of `nodes_`, this counts the paths of its tree that pass it and have no hub yet.
  std::vector<std::uint32_t> paths_;
  /// `places_` lists where each graph node occurs in `nodes_`, grouped by graph node, and `firsts_`
  /// holds the index in `places_` at which each group starts.
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> firsts_;
  std::size_t uncovered_ = 0;
};

}  // namespace

Tree in_depth_first_order(Tree settled) {
  struct Layout {
    std::uint32_t place = 0;
    /// This is the output index for the node's next child. Its largest child is placed separately.
    std::uint32_t free_place = 0;
    /// This is the index in `settled` of the child with the largest subtree, or 0 for a leaf.
    std::uint32_t largest_child = 0;
  };
  std::vector<Layout> layouts(settled.size());
  for (auto child = static_cast<std::uint32_t>(settled.size() - 1); child > 0; --child) {
    settled[settled[child].parent].size += settled[child].size;
    std::uint32_t& largest = layouts[settled[child].parent].largest_child;
    if (largest == 0 || settled[child].size > settled[largest].size) {
      largest = child;
    }
  }
  Tree tree(settled.size());
  for (std::uint32_t index = 0; index < settled.size(); ++index) {
    const TreeNode& entry = settled[index];
    Layout& own = layouts[index];
    Layout& parent = layouts[entry.parent];
    if (index > 0) {
      own.place = parent.largest_child == index
                      ? parent.place + 1
                      : std::exchange(parent.free_place, parent.free_place + entry.size);
    }
    own.free_place = own.place + 1 + (own.largest_child == 0 ? 0 : settled[own.largest_child].size);
    tree[own.place] = {entry.node, parent.place, entry.size, index};
  }
  return tree;
}

std::vector<Node> pick_hubs(std::vector<Tree> trees, Node node_count, RootBias bias,
                            double share_left) {
  Forest forest(std::move(trees), node_count);
  const double enough = share_left * static_cast<double>(forest.uncovered());
  // Scores only fall, so a stale score can wait to be corrected until it comes to the top.
  std::priority_queue<std::pair<std::uint64_t, Node>> candidates;
  for (Node node = 0; node < node_count; ++node) {
    if (const std::uint64_t score = forest.score(node, bias); score > 0) {
      candidates.emplace(score, node);
    }
  }
  std::vector<Node> hubs;
  while (static_cast<double>(forest.uncovered()) > enough) {
    const auto [listed, node] = candidates.top();
    candidates.pop();
    if (const std::uint64_t score = forest.score(node, bias); score < listed) {
      candidates.emplace(score, node);
    } else {
      hubs.push_back(node);
      forest.cover(node);
    }
  }
  return hubs;
}

}  // namespace gridpath::hub
