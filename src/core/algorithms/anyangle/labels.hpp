#pragma once

#include <cstdint>
#include <optional>

#include "algorithms/anyangle/corners.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "support/job.hpp"

namespace gridpath::anyangle {

/// These are hub labels (Abraham et al., 2012) on the visibility graph. A corner has a label for
/// each face of its wall, with the hubs whose shortest paths leave over that face, sorted by their
/// angle to it. Any two corners that a shortest path passes share a hub on that path.
struct Labels {
  struct Entry {
    Distance distance;
    std::uint32_t hub;
    /// This is the `WallAngle` at which the path to the hub leaves the corner. Each label ends with
    /// an extra entry whose angle exceeds `right_angle`.
    std::uint32_t angle;
  };
  /// This is a node of a hub's shortest-path tree. Most parents lie just before their children, and
  /// a root is its own parent.
  struct Node {
    PackedPoint point;
    std::uint32_t parent;
  };

  /// Returns the labels of all corners, or nothing if they would not fit in `memory` bytes, of
  /// which `taken` are already in use.
  [[nodiscard]] static std::optional<Labels> build(const CornerTable& corners, std::size_t memory,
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

  /// This holds where each label begins in `entries`, indexed by `side_id(corner, side)`.
  PageArray<std::uint32_t> firsts;
  PageArray<Entry> entries;
  /// For each of `entries`, this is the index in `nodes` at which its path to the hub begins.
  PageArray<std::uint32_t> places;
  PageArray<Node> nodes;
};

}  // namespace gridpath::anyangle
