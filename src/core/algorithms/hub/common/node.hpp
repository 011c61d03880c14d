#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/page_array.hpp"

namespace gridpath::hub {

/// A node is the number of a corner or of an open cell. Contraction renumbers the nodes from
/// reading order to the order of rank, in which node 0 is the highest.
using Node = std::uint32_t;

/// This is a list with at most one entry for each node, which the entry's member `node` names. It
/// finds an entry, and clears itself, in constant time: a sparse set (Briggs and Torczon, 1993).
template <class Entry>
class NodeSet {
 public:
  explicit NodeSet(std::size_t node_count) : indices_(node_count) {}

  void clear() { entries_.clear(); }
  void add(const Entry& entry) {
    indices_[entry.node] = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back(entry);
  }

  [[nodiscard]] bool contains(Node node) const {
    return indices_[node] < entries_.size() && entries_[indices_[node]].node == node;
  }
  [[nodiscard]] std::uint32_t index_of(Node node) const { return indices_[node]; }
  [[nodiscard]] Entry& operator[](std::uint32_t index) { return entries_[index]; }
  [[nodiscard]] const Entry& operator[](std::uint32_t index) const { return entries_[index]; }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  /// This holds each node's index in `entries_`. It is never cleared, since `contains` checks it.
  PageArray<std::uint32_t> indices_;
};

}  // namespace gridpath::hub
