#pragma once

#include <bit>
#include <cstdint>

#include "algorithms/hub/cells/network.hpp"
#include "search/index_file.hpp"
#include "support/page_array.hpp"

namespace gridpath::cell_hub {

/// The bits of a cost, with a number in place of the lowest. Keys sort as their costs do.
using Key = std::uint64_t;

[[nodiscard]] inline double cost_in(Key key) { return std::bit_cast<double>(key); }
[[nodiscard]] inline Key bits_of(double cost) { return std::bit_cast<Key>(cost); }

/// Steps in one direction: the direction in the low bits, and above them how many, less one.
using Run = std::uint8_t;
inline constexpr int longest_run = 8;

/// Leads from a node to a higher one.
struct Arc {
  Key cost;
  Node head;
  /// Its runs end where the next arc's begin.
  std::uint32_t first_run;
};

/// The way to a hub: which of the node's arcs, and then which entry of that arc's head.
struct Hop {
  std::uint16_t arc;
  std::uint16_t entry;
};

/// All that a query reads. A node has a *rung* for each side of travel, numbered node by node. The
/// highest nodes have labels, and a query climbs to those from the others.
struct Tables {
  /// A copy may run this far past the last run.
  static constexpr std::size_t run_padding = 16;

  std::uint64_t sides;
  /// The nodes that have labels.
  std::uint64_t labelled;
  /// The low bits of a key, which have room for any of those.
  Key hub_mask;
  /// By cell.
  PageArray<Node> nodes;
  /// By rung, with one more to end the last.
  PageArray<std::uint32_t> first_arcs;
  PageArray<std::uint32_t> first_entries;
  PageArray<Arc> arcs;
  PageArray<Run> runs;
  /// By entry. A label is in the order of its hubs, so it ends with its own node.
  PageArray<Key> keys;
  PageArray<Hop> hops;

  [[nodiscard]] static Tables load(IndexReader& reader);
  void store(IndexWriter& writer) const;

  [[nodiscard]] std::size_t node_count() const { return (first_arcs.size() - 1) / sides; }

  [[nodiscard]] std::size_t rung(Node node, Side side) const {
    return (node * sides) + (side & (sides - 1));
  }

  [[nodiscard]] std::span<const Key> label_of(Node node, Side side) const {
    const std::uint32_t* const entries = &first_entries[rung(node, side)];
    return {&keys[entries[0]], entries[1] - entries[0]};
  }

  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace gridpath::cell_hub
