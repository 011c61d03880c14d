#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "grid/extent.hpp"
#include "multiagent/crowd/state/archive.hpp"
#include "support/page_array.hpp"

namespace gridpath::multiagent {

/// This holds the nodes of one A* search after another. Each bears the number of its search, so the
/// table need not be cleared.
template <class Cost>
class StampedNodes {
 public:
  explicit StampedNodes(Extent extent) : nodes_(PageArray<Node>::sparse(extent.cell_count())) {}

  void forget_all() {
    open_stamp_ += 2;
    if (open_stamp_ == 0) {
      nodes_.reset_to_zero();
      open_stamp_ = 2;
    }
  }

  [[nodiscard]] bool is_closed(CellIndex cell) const {
    return nodes_[cell].stamp == open_stamp_ + 1;
  }
  /// True if the cell is not closed, and has no path yet that costs as little.
  [[nodiscard]] bool would_take(CellIndex cell, Cost cost) const {
    const Node& node = nodes_[cell];
    return node.stamp < open_stamp_ || (node.stamp == open_stamp_ && cost < node.cost);
  }
  [[nodiscard]] Point parent_of(CellIndex cell) const { return nodes_[cell].parent; }

  void reach(CellIndex cell, Point parent, Cost cost) {
    nodes_[cell] = {cost, pack(parent), open_stamp_};
  }
  /// Closes an open cell, and returns its cost.
  Cost close(CellIndex cell) {
    nodes_[cell].stamp = open_stamp_ + 1;
    return nodes_[cell].cost;
  }

  void archive(Archive& archive) {
    std::vector<std::pair<CellIndex, Node>> reached;
    for (CellIndex cell = 0; cell < nodes_.size() && !archive.is_reading(); ++cell) {
      if (const Node node = nodes_[cell]; node.stamp >= open_stamp_) {
        reached.emplace_back(cell, Node{node.cost, node.parent, node.stamp - open_stamp_});
      }
    }
    archive(reached);
    for (const auto& [cell, node] : reached) {
      nodes_[cell] = {node.cost, node.parent, node.stamp + open_stamp_};
    }
  }

 private:
  struct Node {
    Cost cost;
    PackedPoint parent;
    std::uint32_t stamp;

    void archive(Archive& archive) { archive(cost, parent, stamp); }
  };

  PageArray<Node> nodes_;
  /// An open node of the present search has this stamp, and a closed one has 1 more.
  std::uint32_t open_stamp_ = 2;
};

}  // namespace gridpath::multiagent
