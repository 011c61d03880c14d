#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/hub/cells/network.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::cell_hub {

/// The nodes that thinning has left, while they are ranked from the top down. Each knows its costs
/// to the ranked nodes that it needs as hubs: pruned labelling (Akiba, Iwata and Yoshida, 2013).
struct Crown {
#pragma pack(push, 4)
  struct Reach {
    double cost;
    /// A node in an edge, and a rank in a label.
    std::uint32_t to;
  };
#pragma pack(pop)

  /// What one side of travel sees.
  struct View {
    std::vector<std::vector<Reach>> edges;
    /// In the order of rank.
    std::vector<std::vector<Reach>> labels;
  };

  static constexpr std::uint32_t unranked = ~std::uint32_t{0};

  Crown(const Network& network, Node count);

  [[nodiscard]] Node size() const { return static_cast<Node>(ranks.size()); }
  [[nodiscard]] Side other(Side side) const { return views.size() - 1 - side; }

  std::vector<View> views;
  std::vector<std::uint32_t> ranks;
  /// The ranked nodes, from the top.
  std::vector<Node> order;
};

/// The shortest paths of a root, on one side of travel, that no ranked node covers yet.
struct Tree {
  struct Branch {
    double cost;
    Node node;
    /// A place in the tree, before this one. The root is its own.
    std::uint32_t parent;
  };

  std::vector<Branch> branches;
  /// The nodes that were looked at, whether they joined or not.
  std::size_t work = 0;
};

/// One thread's memory for growing trees.
class TreeGrower {
 public:
  explicit TreeGrower(const Crown& crown);

  [[nodiscard]] Tree grow(Node root, Side side);

 private:
  [[nodiscard]] bool is_covered(const std::vector<Crown::Reach>& label, double cost) const;

  const Crown* crown_;
  /// Between trees, these two are all `wall`.
  std::vector<double> to_hub_;
  std::vector<double> costs_;
  std::vector<std::uint32_t> parents_;
  std::vector<Node> seen_;
  HeapQueue open_;
};

}  // namespace gridpath::cell_hub
