#pragma once

#include <cstdint>

#include "algorithms/anyangle/corners.hpp"
#include "search/index_file.hpp"
#include "support/job.hpp"

namespace gridpath::plane {

/// For each side of each corner, the hubs to which its shortest path leaves on that side, least
/// lean first. Two corners that a shortest path passes share a hub on it.
struct Labels {
  struct Entry {
    Distance distance;
    std::uint32_t hub;
    /// A `Lean`. Each label ends with an entry that has more than any.
    std::uint32_t lean;
  };
  /// Of a hub's tree, in which most parents lie just before their children. A root is its own
  /// parent.
  struct Node {
    PackedPoint spot;
    std::uint32_t parent;
  };

  /// Throws an `Error` if they would take more than `memory`, of which `taken` bytes are in use.
  [[nodiscard]] static Labels build(const CornerTable& corners, std::size_t memory,
                                    std::size_t taken, const Job& job);
  [[nodiscard]] static Labels load(IndexReader& reader);
  void store(IndexWriter& writer) const;
  [[nodiscard]] std::size_t bytes() const;

  /// By side.
  PageArray<std::uint32_t> firsts;
  PageArray<Entry> entries;
  /// For each entry, its corner's node.
  PageArray<std::uint32_t> places;
  PageArray<Node> nodes;
};

}  // namespace gridpath::plane
