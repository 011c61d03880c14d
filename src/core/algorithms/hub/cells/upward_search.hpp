#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/hub/cells/tables.hpp"
#include "support/platform.hpp"

namespace gridpath::hub::cells {

/// The upward search of a contraction hierarchy (Geisberger et al., 2008) runs from one end of a
/// query as far as the nodes that have labels.
class UpwardSearch {
 public:
  struct ReachedNode {
    double cost;
    Node node;
    /// These are the index of the reached node before this one, and the arc from there. The node at
    /// which the search starts has neither.
    std::uint32_t parent;
    std::uint32_t arc;
  };

  UpwardSearch(const Tables& tables, Side side)
      : tables_(&tables), side_(side), reached_(tables.node_count()) {}

  void start(Node end) {
    reached_.clear();
    access_nodes_.clear();
    open_.clear();
    add({0, end, 0, 0});
  }

  /// Expands the lowest-ranked open node, whose cost no other arc can improve. Returns false if no
  /// node is open.
  bool advance() {
    if (open_.empty()) {
      return false;
    }
    std::ranges::pop_heap(open_);
    const std::uint32_t parent = reached_.index_of(open_.back());
    open_.pop_back();
    const ReachedNode from = reached_[parent];
    if (reached().size() > many_reached && is_stalled(from)) {
      return true;
    }
    const std::uint32_t* const arcs = &tables_->first_arcs[tables_->slot_of(from.node, side_)];
    for (std::uint32_t arc = arcs[0]; arc < arcs[1]; ++arc) {
      const ReachedNode entry{from.cost + cost_in(tables_->arcs[arc].cost), tables_->arcs[arc].head,
                              parent, arc};
      if (!reached_.contains(entry.node)) {
        add(entry);
      } else if (ReachedNode& known = reached_[reached_.index_of(entry.node)];
                 entry.cost < known.cost) {
        known = entry;
      }
    }
    if (!open_.empty()) {
      prefetch(&tables_->arcs[tables_->first_arcs[tables_->slot_of(open_.front(), side_)]]);
    }
    return true;
  }

  [[nodiscard]] std::span<const ReachedNode> reached() const { return reached_.entries(); }
  /// Returns the indices, in `reached`, of the nodes with hub labels, at which the search stops.
  [[nodiscard]] std::span<std::uint32_t> access_nodes() { return access_nodes_; }

  /// Returns how the search reached `node`, or null if it did not.
  [[nodiscard]] const ReachedNode* find(Node node) const {
    return reached_.contains(node) ? &reached_[reached_.index_of(node)] : nullptr;
  }

  /// Appends the arcs from the start of the search up to a node that it has reached.
  void trace(const ReachedNode& entry, std::vector<std::uint32_t>& arcs) const {
    const auto first = std::ssize(arcs);
    for (const ReachedNode* at = &entry; at != reached().data(); at = &reached_[at->parent]) {
      arcs.push_back(at->arc);
    }
    std::reverse(arcs.begin() + first, arcs.end());
  }

 private:
  /// Stall-on-demand pruning saves time only once a search has reached more nodes than this.
  static constexpr std::size_t many_reached = 16;

  /// True if `entry`'s node is reached as cheaply by an arc down from a higher-ranked node, so that
  /// the search need not go on from it. The literature calls this stall-on-demand.
  [[nodiscard]] bool is_stalled(const ReachedNode& entry) const {
    const std::uint32_t* const arcs = &tables_->first_arcs[tables_->slot_of(entry.node, side_ ^ 1)];
    return std::any_of(&tables_->arcs[arcs[0]], &tables_->arcs[arcs[1]], [&](const Arc& arc) {
      const ReachedNode* const higher = find(arc.head);
      return higher != nullptr && costs_no_more(higher->cost + cost_in(arc.cost), entry.cost);
    });
  }

  void add(const ReachedNode& entry) {
    const auto place = static_cast<std::uint32_t>(reached().size());
    const std::size_t slot = tables_->slot_of(entry.node, side_);
    reached_.add(entry);
    if (entry.node < tables_->labelled) {
      prefetch(&tables_->first_entries[slot]);
      access_nodes_.push_back(place);
    } else {
      prefetch(&tables_->first_arcs[slot]);
      open_.push_back(entry.node);
      std::ranges::push_heap(open_);
    }
  }

  const Tables* tables_;
  Side side_;
  NodeSet<ReachedNode> reached_;
  std::vector<std::uint32_t> access_nodes_;
  std::vector<Node> open_;
};

}  // namespace gridpath::hub::cells
