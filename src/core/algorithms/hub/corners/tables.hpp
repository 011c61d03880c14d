#pragma once

#include "algorithms/hub/corners/metric.hpp"
#include "algorithms/jps/jump_table.hpp"

namespace gridpath::hub {

/// One arc of the route from a corner to a hub.
struct Hop {
  /// 0 at the hub itself.
  std::uint32_t stretch;
  std::uint32_t next;
};

/// A corner, in an index that does not label them all.
struct Rung {
  std::uint32_t label;
  /// Its upward arcs end where the next corner's begin. A corner with a full label has none.
  std::uint32_t first_arc;
};

struct UpwardArc {
  Length length;
  Node head;
  std::uint32_t stretch;
};

/// All that a query reads. It takes one of two shapes.
///
/// If memory allows, every jump's note is the place of a label, which holds only the hubs that lie
/// around that corner. Otherwise the note is the corner's rank; the highest corners have full
/// labels, and the others have themselves as their only hub and arcs on which a query climbs.
/// With still less memory there is no table of jumps, and a query scans for them.
struct Tables {
  /// A vector load may run this far past the last label.
  static constexpr std::size_t label_padding = 16;

  JumpTable jumps;
  Metric metric;
  std::uint64_t node_count;
  /// A label is its number of keys, and then the keys.
  PageArray<Key> labels;
  /// For each key, at the same place, the first hop to its hub. Further hops follow those.
  PageArray<Hop> hops;
  PageArray<std::uint32_t> stretches;
  /// Empty in the first shape.
  PageArray<Rung> rungs;
  PageArray<UpwardArc> arcs;
  /// By the corner's number in reading order. Only without a table of jumps.
  PageArray<Node> ranks;

  [[nodiscard]] static Tables load(Extent extent, IndexReader& reader);
  void store(IndexWriter& writer) const;

  [[nodiscard]] bool needs_climbing() const { return rungs.size() > 0; }
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace gridpath::hub
