#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/hub/common/node.hpp"

// Hubs are chosen greedily from a sample of shortest-path trees (Delling et al., 2014).

namespace gridpath::hub {

struct TreeNode {
  Node node;
  /// This is the index of the parent in the tree. The root is first, and is its own parent.
  std::uint32_t parent;
  /// This is the size of the node's subtree, which is stored contiguously from this node on.
  std::uint32_t size = 1;
  /// This counts the nodes of the tree that the search settled before this one.
  std::uint32_t settled_before = 0;
};

using Tree = std::vector<TreeNode>;

/// Returns a shortest-path tree in depth-first order, with each node's largest child first.
/// `settled` gives each `node` and `parent`, in the order in which a search settled them.
[[nodiscard]] Tree in_depth_first_order(Tree settled);

/// A node near the root of a tree lies on many of that tree's paths by chance. These are two ways
/// to keep that from raising the node's score.
enum class RootBias : std::uint8_t {
  cap_by_nearness,  ///< A tree credits a node with at most one path more than it has nearer nodes.
  discount_best,    ///< The tree in which a node has the most paths counts only an eighth.
};

/// Picks hubs greedily: each is the node on the most paths of `trees` that pass no earlier pick,
/// until at most `share_left` of the paths have no hub. The trees must be in depth-first order.
[[nodiscard]] std::vector<Node> pick_hubs(std::vector<Tree> trees, Node node_count, RootBias bias,
                                          double share_left);

}  // namespace gridpath::hub
