#pragma once

#include <cstdint>

#include "algorithms/anyangle/corners.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "support/job.hpp"

namespace gridpath::anyangle {

/// These are hub labels (Abraham et al., 2012) on the visibility graph. Each side of a corner has a
/// label with the hubs whose shortest paths leave on that side, sorted by wall angle. Any two
/// corners that a shortest path passes share a hub on that path.
struct Labels {
  struct Entry {
    Distance distance;
    std::uint32_t hub;
    /// This is a `WallAngle`. Each label ends with an entry whose angle exceeds `right_angle`.
    std::uint32_t angle;
  };
  /// This is a node of a hub's shortest-path tree. Most parents lie just before their children, and
  /// a root is its own parent.
  struct Node {
    PackedPoint point;
    std::uint32_t parent;
  };

  /// Returns the labels of all corners. Throws an `Error` if they would not fit in `memory` bytes,
  /// of which `taken` are already in use.
  [[nodiscard]] static Labels build(const CornerTable& corners, std::size_t memory,
                                    std::size_t taken, const Job& job);
  [[nodiscard]] static Labels load(IndexReader& reader) {
    return {reader.read<std::uint32_t>(), reader.read<Entry>(), reader.read<std::uint32_t>(),
            reader.read<Node>()};
  }
  void store(IndexWriter& writer) const {
    hub::write_arrays(writer, firsts, entries, places, nodes);
  }
  [[nodiscard]] std::size_t bytes() const {
    return firsts.bytes() + entries.bytes() + places.bytes() + nodes.bytes();
  }

  /// This holds the index of each label's first entry, by `side_id`.
  PageArray<std::uint32_t> firsts;
  PageArray<Entry> entries;
  /// This holds, for each entry, the index in `nodes` of the entry's corner in the tree of its hub.
  PageArray<std::uint32_t> places;
  PageArray<Node> nodes;
};

}  // namespace gridpath::anyangle
